import type { Player } from '../../model/player.ts';
import type { Predicate } from '../../model/predicates.ts';
import type { MonkeyStep } from '../monkey.ts';
import { Explorer } from './explorer.ts';
import { Roam } from './roam.ts';
import { type Diagnosis, diagnose, failAsLocked, type LockCheck } from './soft-lock.ts';
import { LeftTheGame, type Move, Walk, type WrittenStep } from './walk.ts';

export const NON_FINITE: Predicate = { kind: 'nonFinite' };

/** What whoever runs a monkey may hand it, and get back. No routine can state this. */
export interface Notebook {
  /** Filled with the moves that were made. */
  trail: Move[];
  /** What earlier rounds have learnt. */
  explorer?: Explorer;
  /** Moves to make in place of its own, leaving out those that cannot be made. */
  replay?: Move[];
  /** What goes wrong before or after its step is not the monkey's find. */
  status?: 'playing' | 'finished';
}

/** A symbol, so that it is never written out with its step. */
export const NOTEBOOK = Symbol('notebook');
export type NotedStep = MonkeyStep & { [NOTEBOOK]?: Notebook };

export async function playMonkey(step: NotedStep, player: Player): Promise<void> {
  const notebook = step[NOTEBOOK] ?? { trail: [] };
  const walk = new Walk(player, notebook.trail);
  const { replay, explorer = new Explorer(step.seed ?? player.routine.settings.seed) } = notebook;
  // `harness monkey` brings its own explorer, and has only the monkey's word to go by.
  const hasOtherJudge = !notebook.explorer && player.routine.until.length + player.routine.expect.length > 0;
  Object.assign(notebook, { explorer, status: 'playing' });
  await player.guarded(NON_FINITE, async () => {
    await walk.look();
    if (replay) for (const { steps } of replay) await walk.make(steps, await walk.nameOf(steps[0] as WrittenStep));
    else await new Roam(step, walk, explorer, hasOtherJudge).play();
  });
  notebook.status = 'finished';
}

export async function requireResponse(check: LockCheck, player: Player): Promise<void> {
  const walk = new Walk(player);
  await walk.look();
  const { is, detail } = await diagnose(walk, check).catch((error): Diagnosis => {
    if (error instanceof LeftTheGame) return { is: 'alive', detail: error.message };
    throw error;
  });
  if (is === 'locked') failAsLocked(detail, player);
  player.note(detail);
}
