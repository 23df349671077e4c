import type { RunReport } from '../../../harness/model/results.ts';
import { titleOf } from '../../../harness/model/runs.ts';
import { grouped } from '../../../harness/support/words.ts';
import { beyondVerdict, duration } from '../../words.ts';
import { comparison } from './comparison.ts';
import { h } from './dom.ts';
import { caveats, consoleLines, expectations, files, gameErrors, problems, screenshots, state } from './facts.ts';
import { film } from './film.ts';
import { Playhead } from './playhead.ts';
import { routineText } from './routine-text.ts';
import { badge, kindOf } from './status.ts';
import { timeline } from './timeline.ts';
import { shrunkRoutine, trials } from './trials.ts';

function heading(run: RunReport): HTMLElement {
  const { routine, metrics, outcome, status, verdict, determinism, browser, screenshots } = run.result;
  const kind = kindOf(run);
  const title = titleOf(routine);
  const more = !run.error && beyondVerdict(run);
  const hasPlayed = metrics.frames > 0 || screenshots.length > 0;
  const figures: [string, string | number | false | undefined][] = [
    ['outcome', run.error ?? outcome.kind],
    ['frames', hasPlayed && grouped(metrics.frames)],
    ['game time', hasPlayed && duration(metrics.gameTimeMs)],
    ['played in', hasPlayed && duration(metrics.wallMs)],
    ['seed', routine.seed],
    ['repeats', hasPlayed && (determinism.exact ? 'exactly' : 'not exactly')],
    ['browser', browser?.version],
    ['package', run.package && [run.package.name, run.package.version, run.package.format].filter(Boolean).join(' ')],
    ['sha256', run.package?.sha256.slice(0, 12)],
  ];
  const known = figures.filter(([, value]) => value !== undefined && value !== false);
  return h(
    'header',
    'heading',
    h('h2', {}, badge(kind), title),
    h(
      'dl',
      {},
      known.map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))),
    ),
    h('p', `verdict ${kind}`, verdict.replace(`${status.toUpperCase()} ${title}: `, ''), more && h('small', {}, more)),
  );
}

export function runView(run: RunReport, sources: Map<string, string>): HTMLElement {
  const { result } = run;
  const playhead = new Playhead(result.outcome.frame);
  const mismatches = result.visual.filter((check) => check.status !== 'match');
  return h(
    'article',
    {},
    heading(run),
    problems(run),
    mismatches.map(comparison),
    shrunkRoutine(result),
    trials(result),
    h('div', 'pair', film(result, playhead), routineText(run, sources, playhead)),
    gameErrors(result),
    timeline(result, playhead),
    h('div', 'pair', expectations(result), state(result)),
    caveats(run),
    screenshots(result),
    consoleLines(result),
    files(run),
  );
}
