// Steps and watched values over one axis of frames.
import type { RunResult, Series, StepRecord } from '../../../harness/model/results.ts';
import { grouped } from '../../../harness/support/words.ts';
import { type Child, card, h, jsonText, percent, show, svg } from './dom.ts';
import type { Playhead } from './playhead.ts';

const MOST_STEPS = 200;
const MOST_TICKS = 8;

function row(label: Child, track: Child, className = ''): HTMLElement {
  return h('div', `row ${className}`, h('div', 'label', label), h('div', 'track', track));
}

function span(from: number, to: number, frames: number): string {
  return `left:${percent(Math.max(0, from), frames)};width:${percent(to - Math.max(0, from), frames)}`;
}

function axis(frames: number): HTMLElement {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(frames / MOST_TICKS)));
  const gap = power * ([1, 2, 5].find((times) => frames / (power * times) <= MOST_TICKS) ?? 10);
  const ticks = Array.from({ length: Math.floor(frames / gap) + 1 }, (_, n) => n * gap);
  return row(
    'frame',
    ticks.map((frame) => h('span', { style: `left:${percent(frame, frames)}` }, grouped(frame))),
    'axis',
  );
}

function stepRow(step: StepRecord, frames: number): HTMLElement {
  const title = [`frames ${step.startFrame} to ${step.endFrame}`, step.detail, step.why].filter(Boolean).join('\n');
  const label = h('span', { style: `padding-left:${step.depth * 12}px`, title: `${step.label}\n${title}` }, step.label);
  const bar = h('i', { class: `bar ${step.type}`, style: span(step.startFrame, step.endFrame, frames), title });
  return row(label, bar, step.status);
}

/** A value holds until it changes, so it is drawn as stairs. */
function stairs(points: [number, number][], frames: number): SVGElement {
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const y = (value: number): number => (high === low ? 50 : 92 - (84 * (value - low)) / (high - low));
  const start = points[0]?.[0] ?? 0;
  const line = `M${start} ${y(values[0] ?? 0)}${points.map(([frame, value]) => `H${frame}V${y(value)}`).join('')}H${frames}`;
  const area = svg('path', { class: 'area', d: `${line}V100H${start}z` });
  return svg('svg', { viewBox: `0 0 ${frames} 100`, preserveAspectRatio: 'none' }, area, svg('path', { d: line }));
}

function bands({ points }: Series, frames: number): Child {
  return points.map(([frame, value], index) => {
    const style = span(frame, points[index + 1]?.[0] ?? frames, frames);
    return h('span', { class: 'band', style, title: jsonText(value) }, jsonText(value, 40));
  });
}

function seriesRow(name: string, series: Series, frames: number, playhead: Playhead): HTMLElement {
  const reading = h('output');
  playhead.follow((frame) => show(reading, jsonText(series.points.findLast(([at]) => at <= frame)?.[1], 40)));
  const numbers = series.points.filter((point): point is [number, number] => typeof point[1] === 'number');
  const label = [h('code', { title: name }, name), reading];
  const isNumeric =
    numbers.length > 0 && series.points.every(([, value]) => typeof value === 'number' || value === null);
  if (!isNumeric) return row(label, bands(series, frames), 'series');
  const range = h('small', {}, `${jsonText(series.min)} to ${jsonText(series.max)}`);
  return row([label, range], stairs(numbers, frames), 'series plot');
}

export function timeline(result: RunResult, playhead: Playhead): Child {
  const { steps, watch, outcome, newErrors, metrics, ok } = result;
  const frames = Math.max(metrics.frames, outcome.frame);
  if (frames === 0 && steps.length === 0) return undefined;

  const pin = (frame: number, title: string, kind: string): HTMLElement =>
    h('i', { class: `pin ${kind}`, style: span(frame, frame, frames), title });
  const pins = [
    ...newErrors.map((error) => pin(error.frame, error.message, error.ignored ? 'flaky' : 'fail')),
    pin(outcome.frame, outcome.detail, ok ? 'pass' : 'fail'),
  ];
  const hidden = steps.length - MOST_STEPS;
  const stepRows = h(
    'div',
    'steps',
    hidden > 0 && row(`${grouped(hidden)} earlier steps`, undefined, 'skipped'),
    steps.slice(-MOST_STEPS).map((step) => stepRow(step, frames)),
  );
  requestAnimationFrame(() => stepRows.scrollTo(0, stepRows.scrollHeight));

  const scrubber = h('input', { type: 'range', min: 0, max: frames, 'aria-label': 'Timeline frame' });
  const caption = h('output');
  const top = axis(frames);
  top.lastElementChild?.append(scrubber);
  const chart = h(
    'div',
    'timeline',
    top,
    stepRows,
    Object.entries(watch).map(([name, series]) => seriesRow(name, series, frames, playhead)),
    row(`outcome: ${outcome.kind}`, pins, 'events'),
  );

  scrubber.addEventListener('input', () => playhead.moveTo(scrubber.valueAsNumber));
  chart.addEventListener('pointermove', ({ clientX, buttons, target }) => {
    const { left, width } = scrubber.getBoundingClientRect();
    if (buttons === 0 || target === scrubber || clientX < left) return;
    playhead.moveTo(Math.min(frames, Math.round(((clientX - left) / width) * frames)));
  });
  playhead.follow((frame) => {
    scrubber.valueAsNumber = frame;
    chart.style.setProperty('--playhead', percent(frame, frames));
    show(caption, `frame ${grouped(frame)} of ${grouped(frames)}`);
  });
  return card('Timeline', caption, chart);
}
