import { catchMethod, prototypeOf } from './call.ts';

/** Gives a function that says whether the game asked for a WebGPU adapter and was never given one. */
export function watchWebGpu(): () => boolean {
  let refused = false;
  let granted = false;
  catchMethod(prototypeOf('GPU'), 'requestAdapter', async (call) => {
    const adapter = await call.run();
    if (adapter) granted = true;
    else refused = true;
    return adapter;
  });
  return () => refused && !granted;
}
