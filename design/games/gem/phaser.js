// For Phaser 3 and 4 alike.
import { bug, HEIGHT, orbit, scorer, WIDTH } from './rules.js';

function addBitmapFont(Phaser, scene) {
  const chars = 'You win';
  const sheet = scene.textures.createCanvas('letters', 16 * chars.length, 24);
  Object.assign(sheet.context, { font: '22px monospace', fillStyle: '#ffd54a' });
  for (const [index, letter] of [...chars].entries()) sheet.context.fillText(letter, index * 16, 19);
  sheet.refresh();
  const grid = { image: 'letters', width: 16, height: 24, chars, charsPerRow: chars.length };
  scene.cache.bitmapFont.add('letters', Phaser.GameObjects.RetroFont.Parse(scene, grid));
}

export function start(Phaser) {
  class Menu extends Phaser.Scene {
    create() {
      const play = this.add.text(WIDTH / 2, HEIGHT / 2, 'Play', { fontSize: 28 }).setOrigin(0.5);
      play.setInteractive().on('pointerup', () => this.scene.start('Play'));
    }
  }

  class Play extends Phaser.Scene {
    create() {
      addBitmapFont(Phaser, this);
      this.make.graphics().fillStyle(0x4ae0ff).fillCircle(8, 8, 8).generateTexture('gem', 16, 16);
      this.cameras.main.setZoom(1.25).centerOn(1000, 500);

      // It has no name, so it is known by its texture.
      this.gem = this.add.image(0, 0, 'gem').setInteractive();
      const cave = this.add.container(1000, 500, [this.gem]).setName('Cave');
      const hud = this.add.text(40, 26, 'Score 0').setScrollFactor(0).setDepth(1).setName('Hud');
      const win = () => {
        this.gem.destroy();
        this.add.bitmapText(1000, 500, 'letters', 'You win').setOrigin(0.5);
      };
      this.gem.on('pointerdown', scorer({ show: (text) => hud.setText(text), win }));

      if (bug === 'hidden') cave.setAlpha(0);
      if (bug === 'covered') this.add.rectangle(1000, 500, 400, 400, 0x884444).setName('Veil').setInteractive();
    }

    update(time) {
      const { x, y } = orbit(time);
      this.gem.setPosition(x * 90, y * 40);
    }
  }

  new Phaser.Game({
    width: WIDTH,
    height: HEIGHT,
    backgroundColor: '#141a33',
    banner: false,
    scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
    scene: [new Menu('Menu'), new Play('Play')],
  });
}
