import { ball, HEIGHT, state, times, WIDTH } from './shared.js';

/** 300 physics sprites under a label that changes on every frame. */
export function start(Phaser) {
  const scene = {
    create() {
      this.textures.addCanvas('ball', ball());
      times(300, () => {
        const sprite = this.physics.add.image(Math.random() * WIDTH, Math.random() * HEIGHT, 'ball');
        sprite.setVelocity(Math.random() * 400 - 200, Math.random() * 400 - 200).setAngularVelocity(90);
        sprite.setBounce(1).setCollideWorldBounds(true);
      });
      this.label = this.add.text(10, 10, '', { fontSize: 24 });
    },
    update() {
      this.label.setText(`Score ${++state.frame}`);
    },
  };
  const physics = { default: 'arcade' };
  new Phaser.Game({ type: Phaser.WEBGL, width: WIDTH, height: HEIGHT, backgroundColor: '#123', physics, scene });
}
