import type { RunReport } from '../../../harness/model/results.ts';
import { titleOf } from '../../../harness/model/runs.ts';
import { duration } from '../../words.ts';
import { type Child, choice, h } from './dom.ts';
import { badge, KINDS, type Kind, kindOf } from './status.ts';

interface Entry {
  run: RunReport;
  kind: Kind;
  link: HTMLAnchorElement;
}

const FILTER_NAMES: Record<Kind, string> = {
  fail: 'Failed',
  error: 'Not judged',
  flaky: 'Flaky',
  pass: 'Passed',
  macro: 'Macros',
};

function entry(run: RunReport, index: number): Entry {
  const { routine, metrics, outcome, ok } = run.result;
  const kind = kindOf(run);
  const link = h(
    'a',
    { href: `#run-${index + 1}`, tabindex: -1 },
    badge(kind),
    h('span', 'name', titleOf(routine)),
    h('span', 'time', duration(run.startupMs + metrics.wallMs)),
    !ok && h('span', 'why', (run.message ?? outcome.detail).slice(0, 200)),
  );
  return { run, kind, link };
}

/** Every run, worst first, with filters. It calls `open` with the one that is chosen, to begin with too. */
export function runList(runs: RunReport[], open: (run: RunReport | undefined) => void): HTMLElement {
  const entries = runs.map(entry).sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const search = h('input', { type: 'search', placeholder: 'Filter runs', 'aria-label': 'Filter runs' });
  const visible = (): Entry[] => entries.filter(({ link }) => !link.hidden);
  let wanted: Kind | undefined;
  let current: Entry | undefined;

  const select = (next: Entry | undefined): void => {
    if (next && next === current) return;
    current?.link.removeAttribute('aria-current');
    current?.link.setAttribute('tabindex', '-1');
    current = next;
    next?.link.setAttribute('aria-current', 'true');
    next?.link.setAttribute('tabindex', '0');
    open(next?.run);
  };
  const followAddress = (): void => select(entries.find(({ link }) => link.hash === location.hash) ?? visible()[0]);

  const filter = (): void => {
    const words = search.value.toLowerCase();
    for (const { run, kind, link } of entries) {
      const text = `${titleOf(run.result.routine)} ${run.result.routine.file} ${run.result.verdict}`.toLowerCase();
      link.hidden = (wanted !== undefined && kind !== wanted) || !text.includes(words);
    }
    if (!current || current.link.hidden) select(visible()[0]);
  };

  const step = (by: number): void => {
    const shown = visible();
    const next = current && shown[shown.indexOf(current) + by];
    if (!next) return;
    select(next);
    next.link.focus();
    history.replaceState(null, '', next.link.hash);
  };

  const count = (kind: Kind): number => entries.filter((each) => each.kind === kind).length;
  const option = (kind: Kind): [Kind, Child] => [kind, [FILTER_NAMES[kind], ' ', h('b', kind, count(kind))]];
  const all: [undefined, Child] = [undefined, ['All ', h('b', {}, entries.length)]];
  const filters = choice<Kind | undefined>('Status', [all, ...KINDS.filter(count).map(option)], (kind) => {
    wanted = kind;
    filter();
  });
  const list = h(
    'div',
    'runs',
    entries.map(({ link }) => link),
  );
  const key = (name: string): HTMLElement => h('kbd', {}, name);
  const keys = h('footer', {}, key('j'), key('k'), ' next, previous', key('/'), ' filter');
  const nav = h('nav', { 'aria-label': 'Runs' }, h('div', 'filters', search, filters), list, keys);

  addEventListener('keydown', (event) => {
    const isTyping = event.target === search && event.key.length === 1;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const isInList = nav.contains(event.target as Node);
    if (event.key === '/') search.focus();
    else if (event.key === 'j' || (isInList && event.key === 'ArrowDown')) step(1);
    else if (event.key === 'k' || (isInList && event.key === 'ArrowUp')) step(-1);
    else return;
    event.preventDefault();
  });
  for (const each of entries) each.link.addEventListener('click', () => select(each));
  search.addEventListener('input', filter);
  addEventListener('hashchange', followAddress);
  followAddress();
  return nav;
}
