// When a frame's draws are dropped, most of its other calls have nothing left to do either.
import { Call } from '../call.ts';
import type { Entry } from '../queue.ts';

const NO_SAVE = -1;

/**
 * Leaves out of `entries`, whose draws are all dropped, the calls that change nothing in the end: all from a
 * save to its restore, a path that is begun again, and a transform that is set again.
 */
export function prune<E extends Entry>(entries: E[], usesPaths: boolean): E[] {
  const kept: E[] = [];
  let saves: Int32Array | undefined;
  // Going backwards, these say that a later call undoes what an earlier one does.
  let pathRestarts = false;
  let transformIsSet = false;
  for (let at = entries.length - 1; at >= 0; at--) {
    const entry = entries[at] as E;
    if (!(entry instanceof Call)) {
      kept.push(entry);
      continue;
    }
    const { role } = entry.traits;
    // The browser moves the path whenever the transform changes, so such calls count while the path does.
    const pathIsMoot = pathRestarts || !usesPaths;
    if (role === 'restore' && pathIsMoot) {
      saves ??= savesOf(entries);
      const save = saves[at] as number;
      if (save !== NO_SAVE) {
        for (; at > save; at--) if (!(entries[at] instanceof Call)) kept.push(entries[at] as E);
        continue;
      }
    }
    if (pathRestarts && (role === 'path' || role === 'beginPath')) continue;
    if (transformIsSet && pathIsMoot && (role === 'transform' || role === 'setTransform')) continue;
    kept.push(entry);
    if (role === 'beginPath' || role === 'clip') pathRestarts = role === 'beginPath';
    if (role === 'setTransform') transformIsSet = true;
    else if (role && role !== 'transform') transformIsSet = false;
  }
  return kept.reverse();
}

/** For each restore, the place of its save. Some games restore what they never saved, thousands of times a frame. */
function savesOf(entries: Entry[]): Int32Array {
  const saves = new Int32Array(entries.length);
  const open: number[] = [];
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at];
    const role = entry instanceof Call ? entry.traits.role : undefined;
    if (role === 'save') open.push(at);
    if (role === 'restore') saves[at] = open.pop() ?? NO_SAVE;
  }
  return saves;
}
