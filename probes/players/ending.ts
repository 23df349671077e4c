// A game that has ended may well answer to nothing. It is told from one that is stuck by what it says.
import type { Json } from '../../harness/model/json.ts';
import { leavesOf } from './leaves.ts';

const ANNOUNCEMENT =
  /^\W*(game ?over|the end\b|you('ve| have| are)? (win|won|lose|lost|died|dead|escaped|did it)\b|victory|defeat|congrat|well done|thank(s| you) for playing|time('s| is) up)|\b(wins|solved|completed?|checkmate|a (draw|tie))\W*$/i;
const PHASE = /^(game.?)?(over|end|ended|finished|won|win|lost|lose|dead|victory|defeat|solved|completed?|credits)$/i;
const FLAG = /^state\.(game\.)?(is|has)?_?(game_?)?(over|ended|finished|won|lost|dead|solved|completed?)$/i;
/** Anything longer is an instruction that only mentions an ending. */
const LONGEST_ANNOUNCEMENT = 60;

export function endingOf(state: Json, lines: string[]): string | undefined {
  const line = lines.find((each) => each.length <= LONGEST_ANNOUNCEMENT && ANNOUNCEMENT.test(each));
  if (line !== undefined) return `it shows "${line}"`;
  const says = leavesOf(state, 'state').find(([path, value]) => {
    // Deeper down, it would be about one enemy or one quest.
    const isAboutTheGame = /^state(\.game)?(\.\w+)?$/.test(path);
    return value === true ? FLAG.test(path) : isAboutTheGame && PHASE.test(String(value));
  });
  return says && `$${says[0]} is ${says[1]}`;
}
