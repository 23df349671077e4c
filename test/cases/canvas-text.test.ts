// What text is on a 2D canvas, and where. Every case must read the same with draws held and not.
import test from '../ava.ts';
import { openWorlds } from '../drawing.ts';

const worlds = await openWorlds();
test.after.always(() => worlds.close());

const SETUP = `
  const make = (options) => {
    const context = Object.assign(document.createElement('canvas'), { width: 400, height: 200 }).getContext('2d', options);
    context.font = '20px monospace';
    return context;
  };
  const g = make();
  const glyphs = (text, x, y, step) => {
    for (const glyph of text) {
      if (glyph !== '_') g.fillText(glyph, x, y);
      x += step ?? g.measureText(glyph).width;
    }
  };`;

async function textAfter(t, script) {
  const read = (page) => page.evaluate(`(async () => { ${SETUP} ${script}; return drawing.textOn(g.canvas); })()`);
  const [held, drawn] = await Promise.all([worlds.held, worlds.always].map(read));
  t.deepEqual(held, drawn);
  return held;
}

const HELLO = "g.fillText('Hello', 50, 50);";

const CASES = {
  'lasts from frame to frame': [`${HELLO} drawing.endFrame(); drawing.endFrame()`, 'Hello'],
  'goes with a clear': [`${HELLO} g.clearRect(0, 0, 400, 200)`],
  'goes with a new size': [`${HELLO} g.canvas.width = 400; g.fillText('Next', 9, 9); g.canvas.height = 9`],
  'goes only where the canvas is cleared': [`${HELLO} g.fillText('Bye', 50, 150); g.clearRect(0, 0, 400, 99)`, 'Bye'],
  'goes under tiles': [`${HELLO} for (let x = 0; x < 400; x += 8) g.fillRect(x, 0, 8, 99)`],
  'goes under a rounded panel': [`${HELLO} g.roundRect(20, 20, 200, 99, 9); g.fill()`],
  'goes under an opaque image': [
    `const panel = make(); panel.fillRect(0, 0, 400, 200); ${HELLO} g.drawImage(await createImageBitmap(panel.canvas), 9, 9)`,
  ],
  'goes under an opaque canvas': [
    `${HELLO} const sky = make(); sky.fillRect(0, 0, 400, 200); g.drawImage(sky.canvas, 0, 0)`,
  ],
  'goes under new pixels': [`${HELLO} g.putImageData(new ImageData(200, 99), 0, 0)`],
  'stays under a speck, a ring and a clear image': [
    `${HELLO} g.fillRect(70, 40, 6, 6); g.arc(80, 45, 70, 0, 7); g.arc(80, 45, 60, 0, 7); g.fill('evenodd');
     g.drawImage(await createImageBitmap(make().canvas), 0, 0)`,
    'Hello',
  ],
  'stays under a veil': [`${HELLO} g.fillStyle = '#0008'; g.fillRect(0, 0, 400, 200)`, 'Hello'],
  'fades under many': [`${HELLO} g.fillStyle = '#0008'; for (let n = 0; n < 9; n++) g.fillRect(0, 0, 400, 200)`],
  'is not there with no alpha': [
    `g.globalAlpha = 0; ${HELLO} g.globalAlpha = 1; g.fillStyle = 'transparent'; ${HELLO}`,
  ],
  'is not there outside the canvas or the clip': [
    `g.fillText('Far', 500, 50); g.rect(0, 99, 400, 99); g.clip(); ${HELLO}`,
  ],
  'is one with its outline and shadow': [
    `g.fillText('Hello', 53, 53); g.strokeText('Hello', 50, 50); ${HELLO}`,
    'Hello',
  ],
  'is two in two places': [`${HELLO} g.fillText('Hello', 50, 80)`, 'Hello', 'Hello'],
  'is joined from glyphs': ["glyphs('Score 100', 9, 50); glyphs('Lives', 9, 80, 16)", 'Score 100', 'Lives'],
  'is joined from glyphs with no spaces drawn': ["g.font = '20px serif'; glyphs('Game_over', 9, 50)", 'Game over'],
  'is not joined from the cells of a board': ["glyphs('248', 9, 50, 30)", '2', '4', '8'],
  'follows the part of its canvas that is copied': [
    `const sheet = make(); sheet.fillText('Play', 9, 50); sheet.fillText('Quit', 9, 150);
     g.drawImage(sheet.canvas, 0, 99, 400, 99, 0, 0, 400, 99); sheet.reset()`,
    'Quit',
  ],
  'follows its canvas through a bitmap': [
    "const sheet = make(); sheet.fillText('Play', 9, 50); g.drawImage(await createImageBitmap(sheet.canvas), 0, 0)",
    'Play',
  ],
};

for (const [title, [script, ...expected]] of Object.entries(CASES)) {
  test(`text ${title}`, async (t) => {
    t.deepEqual(
      (await textAfter(t, script)).map(({ text }) => text),
      expected,
    );
  });
}

const PLACEMENTS = {
  'aligned and turned':
    "g.textAlign = 'center'; g.textBaseline = 'top'; g.translate(200, 99); g.rotate(Math.PI / 2); g.fillText('Hello', 0, 0)",
  'scaled and squeezed': "g.textAlign = 'end'; g.scale(2, 3); g.fillText('Hello', 150, 40, 30)",
  'sized in em': "g.font = '3em serif'; g.fillText('Hello', 50, 99)",
  copied:
    "const label = make(); label.fillText('Hello', 9, 30); g.drawImage(label.canvas, 0, 0, 99, 50, 150, 40, 198, 100)",
};

for (const [title, script] of Object.entries(PLACEMENTS)) {
  test(`the bounds of text that is ${title} are those of its pixels`, async (t) => {
    const [{ bounds }] = await textAfter(t, script);
    const inked = await worlds.untouched.evaluate(`{ ${SETUP} ${script};
      const { data } = g.getImageData(0, 0, 400, 200);
      const at = [...Array(80000).keys()].filter((pixel) => data[pixel * 4 + 3] > 0);
      [at.map((pixel) => pixel % 400), at.map((pixel) => Math.floor(pixel / 400))].flatMap((all) => [Math.min(...all), Math.max(...all) + 1]) }`);
    const edges = [bounds.x, bounds.x + bounds.width, bounds.y, bounds.y + bounds.height];
    t.true(
      edges.every((edge, side) => Math.abs(edge - inked[side]) <= 3),
      `${edges} against ${inked}`,
    );
  });
}
