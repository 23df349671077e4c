import Phaser from 'phaser';
import { COIN, SPEED } from './rules.ts';

class Level extends Phaser.Scene {
  private hero!: Phaser.GameObjects.Rectangle;
  private right?: Phaser.Input.Keyboard.Key;
  private score = 0;

  create(): void {
    const label = this.add.text(4, 4, 'Score 0');
    const coin = this.add.rectangle(160, 40, 24, 24, 0xffd700).setName('Coin').setInteractive();
    coin.on('pointerdown', () => {
      this.score += COIN;
      label.setText(`Score ${this.score}`);
    });
    this.hero = this.add.rectangle(20, 100, 16, 16, 0x44aaff).setName('Hero');
    this.right = this.input.keyboard?.addKey('RIGHT');
    this.input.keyboard?.on('keydown-X', () => {
      throw new Error('The hero tripped');
    });
    Object.assign(window, { __GAME_DEBUG__: { snapshot: () => ({ x: this.hero.x, score: this.score }) } });
  }

  override update(): void {
    if (this.right?.isDown) this.hero.x += SPEED;
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  width: 240,
  height: 135,
  banner: false,
  audio: { noAudio: true },
  scene: Level,
});
