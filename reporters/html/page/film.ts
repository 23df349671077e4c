import type { RunResult, Screenshot } from '../../../harness/model/results.ts';
import { grouped } from '../../../harness/support/words.ts';
import { type Child, card, h, show } from './dom.ts';
import type { Playhead } from './playhead.ts';

const THUMBNAILS = 8;

function picture({ path, frame }: Screenshot): HTMLImageElement {
  return h('img', { src: path, alt: `The game on frame ${frame}` });
}

/** The frames before a failure, to scrub through; without those, the last frame alone. */
export function film({ filmstrip = [], screenshots }: RunResult, playhead: Playhead): Child {
  const last = screenshots.find(({ name }) => name === 'final');
  if (filmstrip.length < 2) {
    return (
      last &&
      card('Last frame', `frame ${grouped(last.frame)}`, h('a', { class: 'screen', href: last.path }, picture(last)))
    );
  }

  const pictures = filmstrip.map(picture);
  const screen = h('div', 'screen');
  const caption = h('output');
  const scrubber = h('input', { type: 'range', min: 0, max: filmstrip.length - 1, 'aria-label': 'Filmstrip frame' });
  scrubber.addEventListener('input', () => playhead.moveTo(filmstrip[scrubber.valueAsNumber]?.frame ?? 0));
  playhead.follow((frame) => {
    const index = Math.max(
      0,
      filmstrip.findLastIndex((shot) => shot.frame <= frame),
    );
    const label = `frame ${grouped(filmstrip[index]?.frame ?? 0)}`;
    scrubber.valueAsNumber = index;
    scrubber.setAttribute('aria-valuetext', label);
    show(screen, pictures[index]);
    show(caption, label);
  });

  const stride = Math.ceil(filmstrip.length / THUMBNAILS);
  const thumbnails = filmstrip.filter((_, index) => index % stride === Math.floor(stride / 2));
  const strip = h(
    'div',
    'strip',
    thumbnails.map(({ path }) => h('img', { src: path, alt: '' })),
    scrubber,
  );
  return card('Filmstrip', caption, screen, strip);
}
