// What random programs do not reach: side effects of draws, timing, fonts, other realms, and what makes a run slow.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import test from '../ava.ts';
import { openWorlds } from '../drawing.ts';
import { repo } from '../project.ts';

const worlds = await openWorlds();
test.after.always(() => worlds.close());

const GL = 'const { canvas, gl, program, dot, frames } = calls.dots();';
const FLAT = `const canvas = document.body.appendChild(document.createElement('canvas')), g = canvas.getContext('2d');`;

/** Gives the script's answer, which must be the same held and drawn, and what holding did meanwhile. */
async function inBoth(t, script) {
  const run = (page) =>
    page.evaluate(`(async () => {
      drawing.flush('earlier test');
      document.body.replaceChildren();
      const before = drawing.stats();
      const answer = await (async () => { ${script} })();
      const { skipped, forcedBy } = drawing.stats();
      const reasons = Object.keys(forcedBy).filter((reason) => forcedBy[reason] !== before.forcedBy[reason]);
      return { answer, skipped: skipped - before.skipped, reasons };
    })()`);
  const [held, drawn] = await Promise.all([worlds.held, worlds.always].map(run));
  t.deepEqual(held.answer, drawn.answer);
  return held;
}

test('transform feedback gets draws whose picture is cleared', async (t) => {
  const { answer } = await inBoth(
    t,
    `${GL}
    frames(3);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 12, gl.STREAM_READ);
    gl.beginTransformFeedback(gl.POINTS);
    frames(3, (frame) => dot(frame + 1));
    gl.endTransformFeedback();
    frames(3);
    const values = new Float32Array(3);
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, values);
    return [...values];`,
  );
  t.deepEqual(answer, [2, 4, 6]);
});

test('an occlusion query counts a draw whose picture is cleared, and is named as a leak', async (t) => {
  const { answer } = await inBoth(
    t,
    `${GL}
    frames(3);
    const query = gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    frames(1);
    frames(2, () => dot(9));
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
    while (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) await new Promise(setTimeout);
    return [Number(gl.getQueryParameter(query, gl.QUERY_RESULT)), leaks.at(-1)];`,
  );
  t.deepEqual(answer, [1, 'gpu-query']);
});

test('a fence is passed on the next frame, however long this one takes', async (t) => {
  const { answer } = await inBoth(
    t,
    `${GL}
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    const passed = () => [gl.clientWaitSync(fence, 0, 0) !== gl.TIMEOUT_EXPIRED, gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED];
    gl.getError();
    await new Promise((resolve) => setTimeout(resolve, 20));
    const before = passed();
    frames(1);
    return [before, passed()];`,
  );
  t.deepEqual(answer, [
    [false, false],
    [true, true],
  ]);
});

test('getError tells of wrong draws on frames that nobody saw', async (t) => {
  const { answer, skipped } = await inBoth(
    t,
    `${GL}
    const after = (mistake) => {
      frames(9, (frame) => (frame === 3 ? mistake() : dot(0)));
      return gl.getError();
    };
    return [after(() => gl.drawArrays(99, 0, 1)), after(() => gl.drawElements(gl.POINTS, 1, gl.UNSIGNED_BYTE, 0)), after(() => {})];`,
  );
  t.deepEqual(answer, [0x500, 0x502, 0]);
  t.true(skipped > 20);
});

test('questions that engines ask on every frame force no draw, and one that does is named', async (t) => {
  const cheap = await inBoth(
    t,
    `${GL}
    frames(20, () => {
      dot(0);
      [gl.getUniformLocation(program, 'x'), gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.FRAMEBUFFER_BINDING)];
    });`,
  );
  t.true(cheap.skipped >= 36);
  const costly = await inBoth(t, `${GL} frames(20, () => [dot(0), canvas.toDataURL()]);`);
  t.like(costly, { skipped: 0, reasons: ['toDataURL'] });
});

test('a canvas that is fed back through a texture is still dropped', async (t) => {
  const { skipped } = await inBoth(
    t,
    `${GL}
    const work = new OffscreenCanvas(64, 64).getContext('2d');
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    frames(100, (frame) => {
      dot(frame / 100);
      work.canvas.width = 64;
      work.drawImage(canvas, 0, 0);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, work.canvas);
    });
    return [...work.getImageData(0, 32, 64, 1).data];`,
  );
  t.true(skipped > 280, `${skipped} of 300`);
});

test('the queue is bounded, also within one frame', async (t) => {
  const { reasons } = await inBoth(
    t,
    `${GL}
    const data = new Uint8Array(2 ** 22);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
    frames(2);
    for (let upload = 0; upload < 20; upload++) gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);`,
  );
  t.true(reasons.includes('queue full'));
});

test('a context that the game loses and restores draws again, and is no fault', async (t) => {
  const { answer } = await inBoth(
    t,
    `${GL}
    const losing = gl.getExtension('WEBGL_lose_context');
    const heard = (type) => new Promise((resolve) => canvas.addEventListener(type, (event) => setTimeout(resolve, 0, event.preventDefault())));
    frames(3);
    losing.loseContext();
    await heard('webglcontextlost');
    frames(3);
    const fault = drawing.fault();
    losing.restoreContext();
    await heard('webglcontextrestored');
    frames(3, () => gl.clearColor(0, 1, 0, 1));
    gl.clear(gl.COLOR_BUFFER_BIT);
    const pixel = new Uint8Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [fault ?? 'none', ...pixel];`,
  );
  t.deepEqual(answer, ['none', 0, 255, 0, 255]);
});

test('a program that does not link is a shader fault, with the reason', async (t) => {
  const { answer } = await inBoth(
    t,
    `${GL}
    const [shader] = gl.getAttachedShaders(program);
    gl.shaderSource(shader, 'void main() { misspelt = 1; }');
    gl.compileShader(shader);
    gl.linkProgram(program);
    return drawing.shaderFaults();`,
  );
  t.regex(answer.join(), /misspelt/);
});

test('text keeps the font that there was when it was drawn', async (t) => {
  const [icons] = globSync('node_modules/playwright-core/**/codicon*.ttf', { cwd: repo, absolute: true });
  const font = readFileSync(icons, 'base64');
  const { answer } = await inBoth(
    t,
    `${FLAT}
    const face = await new FontFace('Late', 'url(data:font/ttf;base64,${font})').load();
    g.font = '30px Late';
    g.fillText('\uea60', 9, 50);
    document.fonts.add(face);
    const early = canvas.toDataURL();
    g.clearRect(0, 0, 300, 150);
    g.fillText('\uea60', 9, 50);
    return [early, canvas.toDataURL()];`,
  );
  t.not(answer[0], answer[1]);
});

test("text is measured with the page's styles", async (t) => {
  const { answer } = await inBoth(
    t,
    `${FLAT}
    const width = (font) => ((g.font = font), g.fillText('Hello', 9, 50), g.measureText('Hello').width);
    const widths = [width('20px serif')];
    canvas.style.fontSize = '40px';
    widths.push(width('1em serif'));
    drawing.endFrame();
    canvas.style.letterSpacing = '3px';
    return [...widths, width('19px serif') > widths[0], canvas.toDataURL()];`,
  );
  t.true(answer[1] > answer[0] * 1.9 && answer[2]);
});

test('a bitmap may be closed, and a video frame made, straight after a draw', async (t) => {
  const { answer } = await inBoth(
    t,
    `${FLAT}
    const bitmap = await createImageBitmap(new ImageData(new Uint8ClampedArray(4).fill(255), 1));
    g.drawImage(bitmap, 0, 0, 300, 150);
    bitmap.close();
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(new VideoFrame(canvas, { timestamp: 0 }), 0, 0);
    return [...copy.getImageData(0, 0, 1, 1).data];`,
  );
  t.deepEqual(answer, [255, 255, 255, 255]);
});
