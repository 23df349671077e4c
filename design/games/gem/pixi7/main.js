import { Application, BitmapFont, BitmapText, Container, Graphics, Text } from 'pixi7';
import { options, start } from '../pixi.js';

const app = new Application(options);
document.body.append(app.view);
BitmapFont.from('letters', { fill: 'gold', fontSize: 26 }, { chars: 'You win' });
start(app, {
  container: (name) => Object.assign(new Container(), { name }),
  disc: (name, radius, color) => Object.assign(new Graphics().beginFill(color).drawCircle(0, 0, radius), { name }),
  text: (text) => new Text(text, { fill: 'white', fontSize: 22 }),
  bitmapText: (text) => new BitmapText(text, { fontName: 'letters' }),
});
