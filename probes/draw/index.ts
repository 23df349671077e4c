import { catchCanvases, painterShownOn } from './canvases.ts';
import type { Drawing, DrawingOptions } from './drawing.ts';
import { Flat } from './flat/index.ts';
import { WebGl } from './gl/index.ts';
import { Realm } from './realm.ts';
import { watchWebGpu } from './webgpu.ts';

const NO_WEBGPU =
  'the game needs WebGPU, and this browser has no adapter for it; run it on a machine with a GPU, or let the game fall back to WebGL';
const LOST_CONTEXT = 'the browser took away the WebGL context of the game: its GPU process failed or ran out of memory';

/** Call once in each realm, before the game's first script. */
export function installDrawing(options: DrawingOptions): Drawing {
  const realm = new Realm(options);
  const flat = new Flat(realm);
  const webGl = new WebGl(realm);
  const lacksWebGpu = watchWebGpu();

  catchCanvases((call) => {
    const type = String(call.args[0]);
    if (type === '2d') return flat.open(call);
    return /^(experimental-)?webgl2?$/.test(type) ? webGl.open(call) : call.run();
  });

  return {
    endFrame() {
      if (realm.busy.size > 0) flat.fonts.notice();
      realm.endFrame();
    },
    flush: (reason) => realm.flush(reason),
    stats: () => ({ ...realm.stats, forcedBy: { ...realm.stats.forcedBy } }),
    shaderFaults: () => [...realm.shaderFaults],
    fault() {
      if (webGl.lostContext) return LOST_CONTEXT;
      // A game that went on to draw some other way has a fallback.
      return lacksWebGpu() && realm.stats.calls === 0 ? NO_WEBGPU : undefined;
    },
    textOn: (canvas) => painterShownOn(canvas)?.lettering?.read() ?? [],
  };
}
