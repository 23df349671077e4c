// A picture that did not match, against its baseline.
import type { Rect } from '../../../harness/model/geometry.ts';
import type { VisualCheck } from '../../../harness/model/results.ts';
import { type Child, card, choice, h, show, svg } from './dom.ts';

const LOUPES = 3;
/** The fewest pixels across that a loupe shows. */
const LOUPE_PIXELS = 24;

type Side = 'expected' | 'actual' | 'diff';
const SIDE_NAMES: Record<Side, string> = { expected: 'Expected', actual: 'Actual', diff: 'Difference' };

function image(check: VisualCheck, side: Side): HTMLImageElement {
  return h('img', { src: check[side], alt: `${SIDE_NAMES[side]}: ${check.name}`, class: side });
}

/** Regions are in the picture's pixels, whose number is known once it has loaded. */
function outlines(over: HTMLImageElement, regions: Rect[] = []): SVGElement {
  const layer = svg('svg', { class: 'regions', 'aria-hidden': 'true' });
  over.addEventListener('load', () => {
    const margin = Math.max(2, over.naturalWidth / 200);
    const around = ({ x, y, width, height }: Rect): SVGElement =>
      svg('rect', {
        x: x - margin,
        y: y - margin,
        width: width + 2 * margin,
        height: height + 2 * margin,
        rx: margin / 2,
      });
    layer.setAttribute('viewBox', `0 0 ${over.naturalWidth} ${over.naturalHeight}`);
    show(layer, regions.map(around));
  });
  return layer;
}

function single(check: VisualCheck, side: Side): HTMLElement {
  const picture = image(check, side);
  const layers = h('a', { class: 'layers', href: check[side] }, picture, outlines(picture, check.regions));
  return h('figure', {}, layers, h('figcaption', {}, SIDE_NAMES[side]));
}

function slider(check: VisualCheck): HTMLElement {
  const actual = image(check, 'actual');
  const range = h('input', {
    type: 'range',
    min: 0,
    max: 100,
    value: 50,
    'aria-label': 'Share of the expected picture',
  });
  const layers = h(
    'div',
    'layers slider',
    actual,
    image(check, 'expected'),
    outlines(actual, check.regions),
    range,
    h('i'),
  );
  range.addEventListener('input', () => layers.style.setProperty('--split', `${range.value}%`));
  return h('figure', {}, layers, h('figcaption', 'ends', h('span', {}, 'Expected'), h('span', {}, 'Actual')));
}

/** A few changed pixels are lost in a whole picture. */
function loupe(check: VisualCheck, { x, y, width, height }: Rect): HTMLElement {
  const across = Math.max(LOUPE_PIXELS, Math.ceil(1.4 * Math.max(width, height)));
  const viewBox = [x + (width - across) / 2, y + (height - across) / 2, across, across].join(' ');
  const lens = (side: Side): SVGElement =>
    svg(
      'svg',
      { viewBox, role: 'img', 'aria-label': `${SIDE_NAMES[side]}, enlarged` },
      svg('image', { href: check[side] }),
    );
  const caption = h('figcaption', {}, `${width}×${height} at (${x}, ${y})`);
  return h('figure', 'loupe', lens('expected'), lens('actual'), lens('diff'), caption);
}

export function comparison(check: VisualCheck): HTMLElement {
  const sides = (['expected', 'actual', 'diff'] as const).filter((side) => check[side]);
  const together = (): Child => sides.map((side) => single(check, side));
  const stage = h('div', 'stage', check.diff ? slider(check) : together());
  const views: [() => Child, string][] = [
    [() => slider(check), 'Slider'],
    [together, 'Side by side'],
    [() => single(check, 'diff'), 'Difference'],
  ];
  const regions = check.regions?.slice(0, LOUPES) ?? [];
  const legend = h(
    'div',
    'legend',
    sides.map((side) => h('span', {}, SIDE_NAMES[side])),
  );
  const loupes =
    regions.length > 0 &&
    h(
      'div',
      'loupes',
      legend,
      regions.map((region) => loupe(check, region)),
    );
  return card(
    `Picture: ${check.name}`,
    check.diff && choice('View', views, (view) => show(stage, view())),
    h('div', 'comparison', stage, loupes),
    h('p', 'note', check.detail),
  );
}
