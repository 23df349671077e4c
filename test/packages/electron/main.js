// A splash screen first and the game's window behind it, as many games start.
import { app, BrowserWindow } from 'electron';

app.whenReady().then(async () => {
  const splash = new BrowserWindow({ width: 320, height: 180, frame: false });
  await splash.loadFile('splash.html');
  const game = new BrowserWindow({ width: 1280, height: 720, useContentSize: true, show: false });
  await game.loadFile('game/index.html');
  game.show();
  splash.close();
});

app.on('window-all-closed', () => app.quit());
