import { catchCanvases, painterShownOn } from './canvases.ts';
import type { Drawing, DrawingOptions, DrawingReport } from './drawing.ts';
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

  function ownFault(): string | undefined {
    if (webGl.lostContext) return LOST_CONTEXT;
    // A game that goes on drawing some other way has a fallback. One that draws once has only said that it cannot.
    const hasFallback = options.stepped ? studio.framesDrawn > 1 : studio.stats.calls > 0;
    return lacksWebGpu() && !hasFallback ? NO_WEBGPU : undefined;
  }

  const followers = new Map<object, DrawingReport>();
  function report(): DrawingReport {
    const draws = { ...studio.stats, forcedBy: { ...studio.stats.forcedBy } };
    const own: DrawingReport = { draws, shaderFaults: [...studio.shaderFaults], fault: ownFault() };
    return [...followers.values()].reduce(together, own);
  }

  return {
    endFrame() {
      if (studio.busy.size > 0) flat.fonts.notice();
      studio.endFrame();
    },
    flush: (reason) => studio.flush(reason),
    stats: () => report().draws,
    shaderFaults: () => report().shaderFaults,
    fault: () => report().fault,
    report,
    include(follower, latest) {
      if (latest.draws.calls > 0 || latest.shaderFaults.length > 0 || latest.fault) followers.set(follower, latest);
      else followers.delete(follower);
    },
    textOn: (canvas) => painterShownOn(canvas)?.lettering?.read() ?? [],
    textOfTexture(canvas) {
      const painter = painterShownOn(canvas);
      return (painter?.uploaded ?? painter?.lettering)?.read() ?? [];
    },
  };
}

function together(a: DrawingReport, b: DrawingReport): DrawingReport {
  const forcedBy = { ...a.draws.forcedBy };
  for (const [reason, count] of Object.entries(b.draws.forcedBy)) forcedBy[reason] = (forcedBy[reason] ?? 0) + count;
  return {
    draws: { calls: a.draws.calls + b.draws.calls, skipped: a.draws.skipped + b.draws.skipped, forcedBy },
    shaderFaults: [...a.shaderFaults, ...b.shaderFaults],
    fault: a.fault ?? b.fault,
  };
}
