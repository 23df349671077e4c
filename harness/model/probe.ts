import type { SceneApi } from './nodes.ts';

/** Everything that Node may ask of the probe. Arguments and answers cross as JSON. */
export interface ProbeApi extends SceneApi {}

export type CallProbe = <M extends keyof ProbeApi>(
  method: M,
  ...args: Parameters<ProbeApi[M]>
) => Promise<Awaited<ReturnType<ProbeApi[M]>>>;
