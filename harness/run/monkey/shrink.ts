// From the moves that led to a fault to the fewest and plainest that still do.
import { type Move, type WrittenStep, waitFor } from '../../steps/monkey/walk.ts';

/** Plays moves from a fresh start. If the fault shows, gives those that were made until then. */
export type Replay = (moves: Move[]) => Promise<Move[] | undefined>;

/** Up to this many moves, every two of them are tried as a pair, such as opening and closing a door. */
const FEW = 8;
const SHORTEST_DETOUR = 3;
/** How much longer a fault that comes by itself is waited for than it took. */
const SPARE_FRAMES = 60;
/** Every replay that shows nothing pays for this many frames. */
const LONGEST_DELAY = 300;

const pause = (frames: number): Move => ({ steps: [waitFor(frames)], frames });
const isPause = ({ steps }: Move): boolean => steps.length === 1 && steps[0]?.type === 'wait';
const wasIdle = ({ mattered, from, to }: Move): boolean => mattered === false && from === to;
const lengthOf = (moves: Move[]): number => moves.reduce((sum, { frames }) => sum + frames, 0);
const stepsIn = (moves: Move[]): number => moves.flatMap(({ steps }) => steps).length;
const keyOf = (moves: Move[]): string => JSON.stringify(moves.map(({ steps }) => steps));

function joinPauses(moves: Move[]): Move[] {
  const joined: Move[] = [];
  for (const move of moves) {
    const last = joined.at(-1);
    if (last && isPause(last) && isPause(move)) joined.splice(-1, 1, pause(lengthOf([last, move])));
    else joined.push(move);
  }
  return joined;
}

/** Leaves out every stretch that came back to the state from which it started. */
function withoutLoops(moves: Move[]): Move[] {
  const way: Move[] = [];
  for (const move of moves) {
    way.push(move);
    const start = move.to === undefined ? -1 : way.findIndex(({ from }) => from === move.to);
    if (start >= 0) way.length = start;
  }
  return way;
}

/** Plainer steps that might do as well as this one. */
function plainerThan(step: WrittenStep): WrittenStep[] {
  const { type, frames, count, codes, to: _to, ...rest } = step;
  if (type === 'keys') return (codes as string[]).map((code) => ({ type: 'key', code, frames }));
  if (type === 'drag') return [{ type: 'tap', ...rest }];
  if (type !== 'wait') return (frames ?? count) === undefined ? [] : [{ type, ...rest }];
  return [10, 30, 60, 120, 300, 600, 1200].filter((fewer) => fewer < (frames ?? 0)).map(waitFor);
}

export class Shrinker {
  private readonly tried = new Set<string>();
  /** How long to wait after the last move, for a fault that comes some time after its cause. */
  private delay = 0;

  /** `mayGoOn` is asked before each replay. */
  constructor(
    private moves: Move[],
    private readonly replay: Replay,
    private readonly mayGoOn: () => boolean,
  ) {}

  /** With `mayComeLate`, the fault is waited for after the last move, if it needs that. */
  async shrink(mayComeLate = true): Promise<Move[]> {
    await this.guess(mayComeLate);
    this.delay = Math.min(this.delay, LONGEST_DELAY);
    for (let before = ''; before !== keyOf(this.moves); ) {
      before = keyOf(this.moves);
      await this.cutStretches();
      await this.split();
      await this.cutPairs();
      await this.cutDetours();
      await this.simplify();
    }
    return this.moves;
  }

  /** What the monkey noted as it played often gives most of the answer in a replay or two. */
  private async guess(mayComeLate: boolean): Promise<void> {
    const all = this.moves;
    const [earlier, last] = [all.slice(0, -1), all.slice(-1)];
    const telling = earlier.filter((move) => !wasIdle(move));
    const direct = withoutLoops(telling);
    const isLate = mayComeLate && (await this.attempt([...earlier, pause(lengthOf(last) + SPARE_FRAMES)]));
    if (isLate) this.delay = lengthOf(all);

    const guesses = [[], last, [...direct, ...last], [...direct, ...earlier.slice(-3), ...last], [...telling, ...last]];
    // A lock's cause is somewhere among the last moves, none of which seemed to do anything.
    if (!mayComeLate) guesses.push([...direct, ...all.slice(all.findLastIndex(({ mattered }) => mattered) + 1)]);
    guesses.sort((a, b) => a.length - b.length);
    for (const guess of guesses) if (guess.length < this.moves.length && (await this.attempt(guess))) return;
    await this.attempt([...earlier.map((move) => (wasIdle(move) ? pause(move.frames) : move)), ...last]);
  }

  /** Takes out ever shorter stretches. Where none can go, it may be only their time that is needed. */
  private async cutStretches(): Promise<void> {
    let size = this.moves.length;
    do {
      size = Math.ceil(Math.min(size, Math.max(1, this.moves.length)) / 2);
      const hasShrunk = await this.replaceEach(size, () => []);
      const mayNeedTime = this.moves.length > FEW || this.moves.some(isPause);
      if (!hasShrunk && mayNeedTime) await this.replaceEach(size, (stretch) => [pause(lengthOf(stretch))]);
    } while (size > 1);
  }

  private async replaceEach(size: number, replacement: (stretch: Move[]) => Move[]): Promise<boolean> {
    let hasShrunk = false;
    for (let start = 0; start < this.moves.length; ) {
      const { moves } = this;
      const stretch = moves.slice(start, start + size);
      const isKept = await this.attempt(moves.toSpliced(start, size, ...replacement(stretch)));
      hasShrunk ||= isKept;
      if (!isKept || this.moves.length >= moves.length) start += size;
    }
    return hasShrunk;
  }

  /** Makes a move of each step, so that each can go by itself. */
  private async split(): Promise<void> {
    const apart = this.moves.flatMap((move) =>
      move.steps.length === 1 ? [move] : move.steps.map((step) => ({ steps: [step], frames: step.frames ?? 0 })),
    );
    if (await this.attempt(apart)) await this.cutStretches();
  }

  private async cutPairs(): Promise<void> {
    const { moves } = this;
    if (moves.length > FEW) return;
    for (let first = 0; first < moves.length - 1; first++) {
      for (let second = first + 1; second < moves.length - 1; second++) {
        if (await this.attempt(moves.filter((_, index) => index !== first && index !== second))) return;
      }
    }
  }

  /** A detour, such as selling the last item before dropping one, may do only what the last move does twice over. */
  private async cutDetours(): Promise<void> {
    const { moves } = this;
    if (moves.length > FEW) return;
    for (let size = moves.length - 2; size >= SHORTEST_DETOUR; size--) {
      for (let start = 0; start + size < moves.length; start++) {
        if (await this.attempt([...moves.toSpliced(start, size), ...moves.slice(-1)])) return;
      }
    }
  }

  private async simplify(): Promise<void> {
    for (let index = 0; index < this.moves.length; index++) {
      for (const candidate of this.simplerAt(index)) if (await this.attempt(candidate)) break;
    }
  }

  private simplerAt(index: number): Move[][] {
    const { moves } = this;
    const [move, next] = [moves[index] as Move, moves[index + 1]];
    if (move.steps.length > 1) return [];
    const [step, following] = [move.steps[0] as WrittenStep, next?.steps[0]];
    const withSteps = (steps: WrittenStep[], count = 1): Move[] => moves.toSpliced(index, count, { ...move, steps });
    // Walking there in two goes may be the same as in one.
    const isSameKey =
      step.type === 'key' && next?.steps.length === 1 && following?.type === 'key' && step.code === following.code;
    const merged = next && isSameKey ? [withSteps([{ ...step, frames: lengthOf([move, next]) }], 2)] : [];
    const byName = move.named ? [withSteps([{ type: 'tap', ...move.named }])] : [];
    return [...byName, ...merged, ...plainerThan(step).map((plainer) => withSteps([plainer]))];
  }

  /** Keeps the candidate if it shows the fault, and is no longer than what there is. */
  private async attempt(candidate: Move[]): Promise<boolean> {
    const moves = joinPauses(candidate);
    const key = keyOf(moves);
    if (key === keyOf(this.moves) || this.tried.has(key) || !this.mayGoOn()) return false;
    this.tried.add(key);
    const made = await this.replay(this.delay > 0 ? [...moves, pause(this.delay)] : moves);
    const kept = made && joinPauses(made);
    if (!kept || stepsIn(kept) > stepsIn(this.moves) || keyOf(kept) === keyOf(this.moves)) return false;
    this.moves = kept;
    return true;
  }
}
