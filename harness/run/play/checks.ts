import type { GuardStatus } from '../../model/probe.ts';
import type { Outcome } from '../../model/results.ts';
import type { Check, Routine, Script } from '../../model/routine.ts';
import { describePredicate } from '../../predicates/describe.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { lastFrameOf } from './plan.ts';
import type { Playthrough } from './playthrough.ts';

/** The `until` that was met. */
export type Met = Omit<Outcome, 'kind'>;

const label = ({ predicate }: Check): string => describePredicate(predicate);

/** What comes after a script's steps: the wait for `until`, then `expect`. It ends the run if either fails. */
export async function judgeChecks(script: Script, player: Playthrough): Promise<Met | undefined> {
  await player.rest();
  const met = script.until.length > 0 ? await awaitUntil(script, player) : undefined;
  if (script.expect.length > 0) await player.pause(player.conventions.beforeExpectMs);
  if (script.fail.length > 0) requireReadableGuards(script, await player.probe('guards'), player);
  await judgeExpectations(script, player);
  player.evidence.guards += script.fail.length + (met ? 1 : 0);
  return met;
}

async function awaitUntil({ until }: Script, player: Playthrough): Promise<Met> {
  const statuses = async () =>
    (await player.probe('guards')).until.map((status, index) => ({ ...status, check: until[index] as Check }));
  const from = player.frame;
  let all = await statuses();

  if (all.every(({ metAt }) => metAt === undefined)) {
    const hollow = all.find(({ alwaysHeld }) => alwaysHeld);
    if (hollow) {
      const detail = `until ${label(hollow.check)} held on every frame from the first, so it proves nothing: ${hollow.reading.detail}`;
      player.end('precondition-already-met', detail, hollow.check.span);
    }
    const predicates = until.map(({ predicate }) => predicate);
    await player.pursue({ kind: 'until' }, lastFrameOf(predicates, from, player.routine.settings.maxFrames));
    all = await statuses();
  }

  const met = all.find(({ metAt }) => metAt !== undefined);
  if (met)
    return {
      frame: met.metAt as number,
      detail: `until ${label(met.check)}: ${met.reading.detail}`,
      span: met.check.span,
    };
  const readings = all.map(({ check, reading }) => `${label(check)}: ${reading.detail}`);
  return player.end(
    'timeout',
    `until was not met in ${counted(player.frame - from, 'frame')}. ${readings.join('; ')}`,
    until[0]?.span,
  );
}

function requireReadableGuards({ fail }: Script, status: GuardStatus, player: Playthrough): void {
  status.fail.forEach(({ everRead, unreadable }, index) => {
    const check = fail[index] as Check;
    if (!everRead) {
      const message = `fail ${label(check)} could not be read on any frame, so it guarded nothing (${unreadable}).`;
      player.doubt ??= new HarnessError('unreadable', message, { diagnostics: [{ span: check.span, message }] });
      if (!player.isControl) throw player.doubt;
    }
    if (unreadable !== undefined) player.evidence.caveats.add(`fail ${label(check)} is unreadable on the last frame`);
  });
}

/** A routine that is nothing but a `fail` ends on the frame on which it begins. */
export function requireMoreThanFail({ steps, until, expect, fail, settings }: Routine): void {
  if (fail.length === 0 || steps.length + until.length + expect.length > 0) return;
  const message = `With no steps and no until, no frame passes, so fail guarded nothing. Add until: { frames: ${settings.maxFrames} }.`;
  throw new HarnessError('unreadable', message, { diagnostics: [{ span: fail[0]?.span, message }] });
}

async function judgeExpectations({ expect }: Script, player: Playthrough): Promise<void> {
  const { expectations } = player.evidence;
  const first = expectations.length;
  for (const check of expect) {
    const { holds, detail } = await player.read(check.predicate);
    expectations.push({ label: label(check), ok: holds === true, detail, span: check.span });
  }
  const misses = expectations.slice(first).filter(({ ok }) => !ok);
  if (misses.length === 0) return;
  player.end('expect', misses.map((miss) => `expect ${miss.label}: ${miss.detail}`).join('\n'), misses[0]?.span);
}
