import { nearNames } from '../../harness/model/near.ts';
import { lenientMatcher } from '../../harness/model/pattern.ts';
import { type TextLine, wholeWords } from '../engines/text/line.ts';
import { linesWithin, visibleLines } from '../engines/text/lines.ts';
import { unobscured } from '../engines/text/obscured.ts';
import type { EvaluatorFactory } from './evaluator.ts';
import { show } from './values.ts';

const MOST_SHOWN = 8;

/** Each line, and each document as a whole, since `Score` and `10` are often in boxes of their own. */
function readings(lines: TextLine[]): string[] {
  const flowing = lines.filter((line) => line.flows);
  return [
    ...lines.flatMap(({ text, written = text }) => (written === text ? [text] : [text, written])),
    flowing.map((line) => line.text).join(' '),
    flowing.map((line) => line.written).join(' '),
  ].filter((text) => text !== '');
}

/** What is there instead, the likeliest first. */
function summary(lines: TextLine[], wanted: string): string {
  if (lines.length === 0) return 'no text is visible';
  const texts = lines.map((line) => line.text);
  const sorted = [...new Set([...nearNames(wanted, texts), ...texts])];
  const shown = sorted.slice(0, MOST_SHOWN).map(show).join(', ');
  return `the visible text is ${shown}${sorted.length > MOST_SHOWN ? ', …' : ''}`;
}

export const text: EvaluatorFactory<'text'> = ({ value, match, selector }, _world, memory) => {
  const words = wholeWords(value ?? '');
  const fits = match === undefined ? (each: string): boolean => words.test(each) : lenientMatcher(match);
  const look = (phrase?: string): TextLine[] => (selector === undefined ? visibleLines(phrase) : linesWithin(selector));
  const track = (): void => {
    memory.shown ||= visibleLines().length > 0;
  };
  return {
    track,
    read() {
      track();
      if (!memory.shown) return { holds: null, detail: () => 'the game has shown no text that can be read' };
      const lines = look(value);
      const seenAmong = (some: TextLine[]): string | undefined =>
        readings(some).some(fits) ? readings(unobscured(some)).find(fits) : undefined;
      // Finding out what is covered is slow, so the lines that fit by themselves are tried first.
      const found = seenAmong(lines.filter((line) => value !== undefined && fits(line.text))) ?? seenAmong(lines);
      if (found !== undefined) return { holds: true, detail: () => `${show(found)} is visible` };
      return { holds: false, detail: () => summary(unobscured(look()), value ?? match ?? '') };
    },
  };
};
