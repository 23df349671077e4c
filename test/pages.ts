// Small pages for tests.

/** A 400x300 `canvas`, a `state`, the set of `down` keys, and `onFrame` run with the frame's `time`. */
export function loop(setUp = '', onFrame = '') {
  return `<canvas id="canvas" width="400" height="300"></canvas><script>
const state = { frames: 0 };
const down = new Set();
window.addEventListener('keydown', (event) => down.add(event.code));
window.addEventListener('keyup', (event) => down.delete(event.code));
${setUp}
function frame(time) { requestAnimationFrame(frame); state.frames++; ${onFrame} }
requestAnimationFrame(frame);
</script>`;
}

/** `loop`, with `code` run when the first key goes down. `since()` counts the frames from there. */
export function onKey(code, setUp = '') {
  return loop(`${setUp}
window.addEventListener('keydown', async () => { const from = state.frames, since = () => state.frames - from; ${code} }, { once: true });`);
}

/** A WAV file of a tone. */
export function tone(seconds) {
  const rate = 8000;
  const samples = Buffer.from(Array.from({ length: rate * seconds }, (_, i) => 128 + 100 * Math.sin(i / 3)));
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  header.writeUInt32LE(36 + samples.length, 4);
  for (const [at, value] of [
    [16, 16],
    [20, 0x10001],
    [24, rate],
    [28, rate],
    [32, 0x80001],
    [40, samples.length],
  ])
    header.writeUInt32LE(value, at);
  return Buffer.concat([header, samples]);
}
