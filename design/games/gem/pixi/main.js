import { Application, BitmapText, Container, Graphics, Text } from 'pixi.js';
import { options, start } from '../pixi.js';

const app = new Application();
app.init(options).then(() => {
  document.body.append(app.canvas);
  start(app, {
    container: (label) => new Container({ label }),
    disc: (label, radius, color) => new Graphics({ label }).circle(0, 0, radius).fill(color),
    text: (text) => new Text({ text, style: { fill: 'white', fontSize: 22 } }),
    bitmapText: (text) => new BitmapText({ text, style: { fill: 'gold', fontSize: 26 } }),
  });
});
