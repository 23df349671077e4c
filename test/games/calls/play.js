// Plays a list of calls, each a name and some whole numbers, and gives back everything that could be observed.
// `drawing` is the probe, or undefined in a browser left as it is.
import { flatCalls } from './flat.js';
import { webglCalls } from './webgl.js';

const realFrames = async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
};

export async function play({ webgl, calls, shown }, drawing) {
  const seen = [];
  const flat = await flatCalls();
  const gl = webgl && webglCalls(webgl, flat.canvases, !drawing);
  if (gl) flat.sources.push(gl.canvas);
  if (shown) document.body.replaceChildren(gl.canvas);

  const table = {
    ...flat.calls,
    ...gl?.calls,
    async frame() {
      drawing?.endFrame();
      if (shown && !drawing) await realFrames();
    },
    // Time passes, so that what is never replaced has to be drawn.
    idle() {
      for (let frame = 0; frame < 40; frame++) drawing?.endFrame();
      return table.frame();
    },
    // Such a frame comes at any time, and must change nothing.
    realFrame: () => drawing && realFrames(),
    look: () => [...flat.look(), ...(gl?.look() ?? [])],
  };
  for (const [name, ...numbers] of [...calls, ['look']]) {
    try {
      // Awaiting only promises keeps real frames out of a frame of the browser left as it is.
      const result = table[name](...numbers);
      const answer = result instanceof Promise ? await result : result;
      if (answer !== undefined) seen.push(`${name}: ${JSON.stringify(answer)}`);
    } catch (error) {
      if (!table[name]) throw error;
      seen.push(`${name} threw ${error.name}`);
    }
  }
  gl?.close();
  return seen;
}
