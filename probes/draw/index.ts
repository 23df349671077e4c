import { catchCanvases, painterShownOn } from './canvases.ts';
import type { Drawing, DrawingOptions } from './drawing.ts';
import { Flat } from './flat/index.ts';
import { WebGl } from './gl/index.ts';
import { Studio } from './studio.ts';
import { watchWebGpu } from './webgpu.ts';

const NO_WEBGPU =
  'the game needs WebGPU, and this browser has no adapter for it; run it on a machine with a GPU, or let the game fall back to WebGL';
const LOST_CONTEXT = 'the browser took away the WebGL context of the game: its GPU process failed or ran out of memory';

/** Call once in each realm, before the game's first script. */
export function installDrawing(options: DrawingOptions): Drawing {
  const studio = new Studio(options);
  const flat = new Flat(studio);
  const webGl = new WebGl(studio);
  const lacksWebGpu = watchWebGpu();

  catchCanvases((call) => {
    const type = String(call.args[0]);
    if (type === '2d') return flat.open(call);
    return /^(experimental-)?webgl2?$/.test(type) ? webGl.open(call) : call.run();
  });

  return {
    endFrame() {
      if (studio.busy.size > 0) flat.fonts.notice();
      studio.endFrame();
    },
    flush: (reason) => studio.flush(reason),
    stats: () => ({ ...studio.stats, forcedBy: { ...studio.stats.forcedBy } }),
    shaderFaults: () => [...studio.shaderFaults],
    fault() {
      if (webGl.lostContext) return LOST_CONTEXT;
      // A game that goes on drawing some other way has a fallback. One that draws once has only said that it cannot.
      const hasFallback = options.stepped ? studio.framesDrawn > 1 : studio.stats.calls > 0;
      return lacksWebGpu() && !hasFallback ? NO_WEBGPU : undefined;
    },
    textOn: (canvas) => painterShownOn(canvas)?.lettering?.read() ?? [],
  };
}
