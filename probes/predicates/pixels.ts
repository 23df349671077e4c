import { contains, clip as overlap } from '../engines/page/rects.ts';
import { Surface } from '../engines/page/surface.ts';
import type { Glimpse } from '../run/screen.ts';
import type { EvaluatorFactory } from './evaluator.ts';

const hex = (rgb: number[]): string => `#${rgb.map((part) => part.toString(16).padStart(2, '0')).join('')}`;

export const pixel: EvaluatorFactory<'pixel'> = ({ x, y, space, color, tolerance }, world) => {
  const wanted = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  let seen: Glimpse | Error;
  return {
    async prepare() {
      try {
        const found = world.scene.locate({ x, y, space }, 'seen', (js) => world.evaluate(js));
        if ('missing' in found) throw new Error(found.missing);
        if (!contains(new Surface(window).extent, found.point))
          throw new Error(`the point ${found.label} is off screen`);
        seen = await world.screen.look({
          x: Math.floor(found.point.x),
          y: Math.floor(found.point.y),
          width: 1,
          height: 1,
        });
      } catch (error) {
        seen = error as Error;
      }
    },
    read() {
      if (!('rgb' in seen)) throw seen;
      const { rgb } = seen;
      return {
        holds: rgb.every((part, channel) => Math.abs(part - (wanted[channel] as number)) <= tolerance),
        detail: () => `the pixel is ${hex(rgb)}`,
      };
    },
  };
};

export const screenChanged: EvaluatorFactory<'screenChanged'> = ({ clip }, world, memory) => {
  let digest = '';
  return {
    async prepare() {
      ({ digest } = await world.screen.look(clip));
    },
    start() {
      memory.first = digest;
    },
    read() {
      if (clip && !overlap(clip, new Surface(window).extent)) throw new Error('the clip is off screen');
      const holds = digest !== memory.first;
      return { holds, detail: () => `the picture ${holds ? 'differs from' : 'is the same as'} that of frame 0` };
    },
  };
};
