// Answers that depend on how far the GPU has got. They are made to depend on the frame instead.
import * as GL from './constants.ts';
import type { GlHandler, GlPainter } from './painter.ts';

/** The frame on which each fence was set. */
const fences = new WeakMap<object, number>();

/** A fence is passed on the frame after it was set. Whatever is then read waits for the GPU, so that is safe. */
function hasPassed({ studio, gl }: GlPainter, fence: unknown): boolean | undefined {
  const frame = fences.get(fence as object);
  if (frame === undefined || !studio.options.stepped || gl.isContextLost()) return undefined;
  return studio.frame > frame;
}

const fenceSync: GlHandler = ({ studio }, call) => {
  const fence = call.run() as object | null;
  if (fence) fences.set(fence, studio.frame);
  return fence;
};

const clientWaitSync: GlHandler = (painter, call) => {
  const { gl } = painter;
  const answer = call.run();
  const passed = hasPassed(painter, call.args[0]);
  if (passed === undefined || answer === gl.WAIT_FAILED) return answer;
  return passed ? gl.ALREADY_SIGNALED : gl.TIMEOUT_EXPIRED;
};

const getSyncParameter: GlHandler = (painter, call) => {
  const { gl } = painter;
  const answer = call.run();
  const passed = hasPassed(painter, call.args[0]);
  if (passed === undefined || answer === null || call.args[1] !== gl.SYNC_STATUS) return answer;
  return passed ? gl.SIGNALED : gl.UNSIGNALED;
};

/** Compiling in parallel is always finished: the next question about the result waits for it. */
const getCompileParameter: GlHandler = (_painter, call) => {
  const answer = call.run();
  return call.args[1] === GL.COMPLETION_STATUS_KHR && answer === false ? true : answer;
};

/** Queries and transform feedback see every draw, so none is held while they record. */
function recording(starts: boolean): GlHandler {
  return (painter, call, { name }) => {
    painter.runNow(call, name);
    const what = name.includes('Query') ? call.args[0] : 'feedback';
    if (starts) painter.state.recording.add(what);
    else painter.state.recording.delete(what);
  };
}

const getQueryResult: GlHandler = ({ studio }, call) => {
  studio.options.leak('gpu-query', 'the game reads a WebGL query, whose result arrives when the GPU is done');
  return call.run();
};

const direct: GlHandler = (_painter, call) => call.run();

export const TIMING: Record<string, GlHandler> = {
  fenceSync,
  clientWaitSync,
  getSyncParameter,
  waitSync: direct,
  isSync: direct,
  deleteSync: direct,
  getProgramParameter: getCompileParameter,
  getShaderParameter: getCompileParameter,
  beginQuery: recording(true),
  endQuery: recording(false),
  beginTransformFeedback: recording(true),
  endTransformFeedback: recording(false),
  getQueryParameter: getQueryResult,
  getQueryObject: getQueryResult,
};
