import type { Json } from '../../model/json.ts';
import type { Summary } from '../../model/probe.ts';
import { orGiveUp } from '../../support/abortable.ts';
import { counted } from '../../support/words.ts';
import type { Session } from '../session/session.ts';
import { changesBetween } from './changes.ts';
import type { Evidence } from './evidence.ts';
import type { Observed } from './verdict.ts';

const MOST_LOGS = 50;
const MOST_ERRORS = 20;

/** Where a session stood when a run began. */
export interface Marks {
  frame: number;
  snapshot: Json;
  wallTime: number;
  errors: number;
  errorCursor: number;
  logCursor: number;
}

/** Takes the last frame's picture. A page that hung or crashed may not give one. */
export async function pictureLastFrame({ page }: Session, evidence: Evidence, frame: number): Promise<void> {
  if (!page || page.tab.lost.aborted) return;
  const taken = evidence.screen?.frame === frame && !page.isDead ? evidence.screen.png : undefined;
  const png = taken ?? (page.isDead ? await orGiveUp(page.tab.screenshot()) : await page.capture());
  if (png) await evidence.savePicture('final', png, frame);
}

/** Everything in a result that is not its verdict. */
export async function observe(
  session: Session,
  evidence: Evidence,
  from: Marks,
  end: { frame: number; wallTime: number; summary?: Summary },
): Promise<Observed> {
  const { journal, page } = session;
  const { clock, fps } = session.routine.settings;
  const { summary } = end;
  const frames = end.frame - from.frame;
  const wallMs = end.wallTime - from.wallTime;

  const recent = journal.errors.since(from.errorCursor).entries.slice(-MOST_ERRORS);
  const { firstError } = journal;
  const newErrors = firstError && !recent.includes(firstError) ? [firstError, ...recent.slice(1)] : recent;
  await Promise.all(newErrors.map((error) => session.locate(error)));

  const leaks = [...journal.leaks];
  if (clock === 'real') leaks.unshift({ kind: 'real-clock', detail: 'the game ran on wall time', frame: 0 });
  const warnings = [
    ...journal.warnings,
    ...(summary?.shaderFaults ?? []).map((log) => `A shader did not link: ${log}`),
  ];
  if (evidence.stepsLeftOut > 0)
    warnings.push(`The list of steps leaves out ${counted(evidence.stepsLeftOut, 'step')} in its middle.`);
  const version = page?.tab.lost.aborted ? undefined : await orGiveUp(Promise.resolve(page?.tab.browserVersion()));

  return {
    metrics: {
      frames,
      bootFrames: page?.bootFrames ?? 0,
      gameTimeMs: Math.round((frames * 1000) / fps),
      wallMs: Math.round(wallMs),
      framesPerSecond: frames > 0 ? Math.round((frames * 1000) / wallMs) : 0,
      newErrors: journal.errorCount - from.errors,
      draws: summary?.draws,
    },
    game: {
      snapshot: summary?.snapshot ?? null,
      changed: summary && session.isStarted ? changesBetween(from.snapshot, summary.snapshot) : {},
    },
    steps: evidence.steps,
    expectations: evidence.expectations,
    watch: summary?.watch ?? {},
    newErrors,
    warnings,
    logs: journal.logs.since(from.logCursor).entries.slice(-MOST_LOGS),
    screenshots: evidence.screenshots,
    visual: evidence.visual,
    determinism: { exact: leaks.length === 0, leaks },
    browser: version === undefined ? undefined : { version, renderer: evidence.renderer },
  };
}
