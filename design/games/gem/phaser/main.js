import * as Phaser from 'phaser';
import { start } from '../phaser.js';

start(Phaser);
