import type { PageData } from '../data.ts';
import { h, show } from './dom.ts';
import { masthead } from './masthead.ts';
import { runList } from './run-list.ts';
import { runView } from './run-view.ts';

function blocks<Kind extends keyof PageData>(kind: Kind): PageData[Kind][] {
  return [...document.querySelectorAll(`script[data-kind=${kind}]`)].map((block) => JSON.parse(block.textContent));
}

const runs = blocks('run');
const sources = new Map(blocks('source').map(({ name, text }) => [name, text]));
const main = h('main', { tabindex: -1 });

const list = runList(runs, (run) => {
  show(main, run ? runView(run, sources) : h('p', 'empty', 'No run to show.'));
  main.scrollTop = 0;
});
document.body.append(...blocks('head').map(masthead), list, main);
