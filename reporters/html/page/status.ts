import type { RunReport, Status } from '../../../harness/model/results.ts';
import { isFlaky } from '../../../harness/model/runs.ts';
import { h, svg } from './dom.ts';

export type Kind = Status | 'flaky';

/** Worst first. */
export const KINDS: Kind[] = ['fail', 'error', 'flaky', 'pass', 'macro'];

/** Each kind has a shape as well as a colour. */
const MARKS: Record<Kind, string> = {
  pass: 'M4.8 8.3l2.2 2.2 4.2-4.8',
  fail: 'M5.4 5.4l5.2 5.2M10.6 5.4l-5.2 5.2',
  error: 'M8 4.4v4.2M8 11.4v.1',
  flaky: 'M4.2 8.8c1.2-2.4 2.6-2 3.8-.8s2.6 1.6 3.8-.8',
  macro: 'M6.4 5.2l4.2 2.8-4.2 2.8z',
};

export function kindOf(run: RunReport): Kind {
  return isFlaky(run) ? 'flaky' : run.result.status;
}

export function badge(kind: Kind, label: string = kind): HTMLElement {
  const mark = svg('svg', { viewBox: '0 0 16 16' }, svg('path', { d: MARKS[kind] }));
  return h('span', { class: `badge ${kind}`, role: 'img', 'aria-label': label }, mark);
}
