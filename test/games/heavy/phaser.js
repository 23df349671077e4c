import * as Phaser from 'phaser';
import { start } from './phaser-game.js';

start(Phaser);
