import { Rig, type RigOptions } from './rig.ts';

export interface WarmOptions extends RigOptions {
  /** @internal A rig that outlives the call. `createHarness` passes it. */
  rig?: Rig;
}

/** Lends an operation the caller's rig, or one of its own that ends with it. */
export async function withRig<T>(options: WarmOptions, use: (rig: Rig) => Promise<T>): Promise<T> {
  const rig = options.rig ?? new Rig(options);
  try {
    return await use(rig);
  } finally {
    if (!options.rig) await rig.close();
  }
}

/** As `withRig`, with the browser starting at once, unless the options suggest that none may be needed. */
export function withStartingRig<T>(
  options: WarmOptions & { overrides?: unknown; changed?: boolean },
  use: (rig: Rig) => Promise<T>,
): Promise<T> {
  const isAttached = typeof (options.overrides as { game?: unknown } | undefined)?.game === 'object';
  return withRig(options, (rig) => {
    if (!isAttached && !options.changed) rig.warm();
    return use(rig);
  });
}
