import * as Phaser from 'phaser3/dist/phaser.esm.js';
import { start } from '../phaser.js';

start(Phaser);
