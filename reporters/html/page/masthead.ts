import { duration, tally } from '../../words.ts';
import type { PageData } from '../data.ts';
import { h, svg } from './dom.ts';
import { KINDS } from './status.ts';

function themeSwitch(): HTMLElement {
  const halfDisc = svg('path', { d: 'M8 2a6 6 0 000 12z', fill: 'currentColor' });
  const icon = svg('svg', { viewBox: '0 0 16 16' }, svg('circle', { cx: 8, cy: 8, r: 6 }), halfDisc);
  const button = h('button', { type: 'button', class: 'round', 'aria-label': 'Switch between light and dark' }, icon);
  button.addEventListener('click', () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme
      ? style.colorScheme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = isDark ? 'light' : 'dark';
  });
  return button;
}

export function masthead({ suite }: PageData['head']): HTMLElement {
  const { counts, shard } = suite;
  const shares = { ...counts, pass: counts.pass - counts.flaky };
  const bars = KINDS.filter((kind) => shares[kind] > 0).map((kind) =>
    h('i', { class: kind, style: `flex:${shares[kind]}` }),
  );
  const when = new Date(suite.startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const facts = [when, duration(suite.wallMs), suite.platform, shard && `shard ${shard.index}/${shard.total}`];
  const project = suite.root.split(/[\\/]/).at(-1);
  return h(
    'header',
    'masthead',
    h('div', 'brand', h('b', {}, 'harness'), h('span', {}, project)),
    h(
      'h1',
      {},
      tally(counts).map(({ kind, text }) => h('span', kind, text)),
    ),
    h('div', { class: 'shares', 'aria-hidden': 'true' }, bars),
    h('p', {}, facts.filter(Boolean).join(' · ')),
    themeSwitch(),
  );
}
