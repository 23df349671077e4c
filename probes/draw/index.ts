import type { Drawing, DrawingOptions } from './drawing.ts';

/** Call once in each realm, before the game's first script. */
export function installDrawing(_options: DrawingOptions): Drawing {
  return {
    endFrame() {},
    flush() {},
    stats: () => ({ calls: 0, skipped: 0, forcedBy: {} }),
    shaderFaults: () => [],
    fault: () => undefined,
    textOn: () => [],
  };
}
