import test from '../ava.ts';
import { loop } from '../pages.ts';
import { harness, project } from '../project.ts';

const PAINT = 'canvas.getContext("2d").fillRect(0, 0, 9, 9);';
const BAD_SHADER = `<p>Level 1</p>${loop('const gl = canvas.getContext("webgl"); gl.linkProgram(gl.createProgram());')}`;

const GAMES = [
  ['a sound game passes', loop(PAINT), 0, /^PASS smoke: 30 frames/],
  ['an error fails', loop(PAINT, 'if (state.frames === 20) null.x;'), 1, /TypeError/],
  ['a shader that did not link fails', BAD_SHADER, 1, /shader did not link/],
  ['a blank screen fails', loop(), 1, /every pixel is #ffffff/],
  [
    'so does a blank canvas on a page of another colour',
    `<body bgcolor=gray>${loop('canvas.style.background = "black";')}`,
    1,
    /every pixel is #000000/,
  ],
];

for (const [title, page, exit, verdict] of GAMES) {
  test(title, async (t) => {
    const answer = await harness(project(t, { 'game.html': page }), ['smoke', 'game.html', '--frames', '30', '--json']);
    t.regex(answer.json.runs[0].result.verdict, verdict);
    t.is(answer.exit, exit);
  });
}

test("a file above the page's folder is not served, and the failure says what to do", async (t) => {
  const root = project(t, { 'lib.js': '', 'demo/index.html': '<script src="../lib.js"></script>' });
  const answer = await harness(root, ['smoke', 'demo/index.html', '--json']);
  t.regex(answer.json.runs[0].result.verdict, /\.\.\/lib\.js is above the served folder.*\{root, entry\}/);
  t.is(answer.exit, 1);
});

test('a game that is named does without the refs of the project', async (t) => {
  const cwd = project(t, {
    'harness.yaml':
      'offline: true\nviewport: 100x100\nrefs: { world: "await import(\'/src/world.ts\')" }\nstate: world',
    'dist/index.html': '<h1>Built</h1>',
  });
  t.like(await harness(cwd, ['smoke', 'dist', '--frames', '2']), { exit: 0 });
});
