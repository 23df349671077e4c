// Held draws in whole runs: other realms, the real clock, and browsers that cannot show the game.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { repo } from '../project.ts';
import { scenarios } from '../scenarios.ts';

const dots = readFileSync(path.join(repo, 'test/games/calls/dots.js'), 'utf8').replace('export ', '');
const loop = (body) =>
  `let n = 0; requestAnimationFrame(function loop() { requestAnimationFrame(loop); n++; ${body} });`;
/** Green from the 20th frame on, and on no earlier one. */
const TURNS_GREEN = loop("g.fillStyle = n < 20 ? 'red' : '#0f0'; g.fillRect(0, 0, 300, 150);");

const shows =
  (expected, { x = 20, y = 20 } = {}) =>
  (t, { result }) => {
    const { data, width } = PNG.sync.read(readFileSync(result.screenshots.at(-1).path));
    const at = (y * width + x) * 4;
    t.deepEqual([...data.subarray(at, at + 3)], expected);
  };

/** Draws a dot once, and reads it a few frames later: a browser has cleared the buffer, and still shows the dot. */
const readsLater = (settings) => ({
  page: `<script>${dots} const { gl, dot } = dots(), pixel = new Uint8Array(4).fill(9);
    ${loop('if (n === 1) dot(0); if (n === 15) gl.readPixels(32, 32, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);')}</script>`,
  routine: `${settings}\nmaxFrames: 600\nsteps: [{ waitUntil: n > 16 }]\nexpect: pixel[0] === 0`,
  check: shows([255, 0, 0], { x: 32, y: 32 }),
});

const wantsWebGpu = (otherwise) => `<canvas></canvas><script type="module">
  const g = document.querySelector('canvas').getContext('2d');
  if (!(await navigator.gpu.requestAdapter({ featureLevel: 'none that exists' }))) { ${otherwise} }</script>`;

scenarios({
  'a buffer that is not preserved, held': readsLater('draw: observed'),
  'a buffer that is not preserved, drawn': readsLater('draw: always'),
  'a buffer that is not preserved, on the real clock': readsLater('clock: real'),

  "an iframe's canvas is drawn for a screenshot, and when the page reads it": {
    page: `<iframe style="border: 0" src="inner.html"></iframe><script>function green() {
      const g = new OffscreenCanvas(1, 1).getContext('2d');
      g.drawImage(frames[0].document.querySelector('canvas'), 0, 0);
      return g.getImageData(0, 0, 1, 1).data[1];
    }</script>`,
    files: {
      'inner.html': `<canvas></canvas><script>const g = document.querySelector('canvas').getContext('2d'); ${TURNS_GREEN}</script>`,
    },
    routine: 'steps: [{ wait: 25f }, { assert: green() === 255 }, { eval: "frames[0].eval(`n = 0`)" }, { wait: 5f }]',
    check: shows([255, 0, 0]),
  },
  "a worker's canvas is drawn for a screenshot": {
    page: `<canvas></canvas><script>const canvas = document.querySelector('canvas').transferControlToOffscreen();
      new Worker('painter.js').postMessage(canvas, [canvas]);</script>`,
    files: { 'painter.js': `onmessage = ({ data }) => { const g = data.getContext('2d'); ${TURNS_GREEN} };` },
    routine: 'until: { frames: 25 }',
    check: shows([0, 255, 0]),
  },
  'a canvas that was handed over within the page is drawn for a screenshot': {
    page: `<canvas></canvas><script>const g = document.querySelector('canvas').transferControlToOffscreen().getContext('2d'); ${TURNS_GREEN}</script>`,
    routine: 'until: { frames: 25 }',
    check: shows([0, 255, 0]),
  },
  "another origin's image makes a canvas unreadable, even once it is cleared": {
    page: `<canvas></canvas><script>const g = document.querySelector('canvas').getContext('2d'), image = new Image();
      image.src = new URL('dot.svg', location.href.replace('127.0.0.1', 'localhost'));
      ${loop('if (image.complete && !window.used) { g.drawImage(image, 0, 0); used = true; } g.clearRect(0, 0, 300, 150);')}
      function refusal() { try { g.getImageData(0, 0, 1, 1); } catch (error) { return error.name; } }</script>`,
    files: { 'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' },
    routine:
      "offline: false\nmaxFrames: 600\nsteps: [{ waitUntil: window.used }, { wait: 3f }]\nexpect: refusal() === 'SecurityError'",
  },

  'a game that needs WebGPU where there is none is not judged': {
    page: wantsWebGpu("g.fillText('Sorry', 9, 9);"),
    routine: 'until: { frames: 9 }',
    ends: 'browser_failed',
    says: /needs WebGPU/,
  },
  'nor is one in an iframe': {
    page: '<iframe src="needy.html"></iframe>',
    files: { 'needy.html': wantsWebGpu('') },
    routine: 'until: { frames: 9 }',
    ends: 'browser_failed',
  },
  'a game that falls back from WebGPU is': { page: wantsWebGpu(TURNS_GREEN), routine: 'until: { frames: 9 }' },
  'a game whose context the browser takes is not judged': {
    page: `<script>${dots} const { dot } = dots(), hoard = [];
      ${loop("if (n < 9) dot(0); else if (hoard.length < 16) hoard.push(new OffscreenCanvas(1, 1).getContext('webgl'));")}</script>`,
    routine: 'until: { frames: 28 }',
    ends: 'browser_failed',
    says: /took away the WebGL context/,
  },
});
