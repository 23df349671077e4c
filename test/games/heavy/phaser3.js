import * as Phaser from 'phaser3';
import { start } from './phaser-game.js';

start(Phaser);
