// What the tools that start a game or play on share.
import type { RunReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import type { PlayOptions } from '../run/play/play-routine.ts';
import { Results, type RunPlace } from '../run/suite/results.ts';
import { HarnessError } from '../support/errors.ts';
import { briefErrors, briefRevision, briefValue, isLong, unlessEmpty } from './brief.ts';
import type { Origin, StartRequest } from './game.ts';
import { loadInline, loadNamed, withinCall } from './load.ts';
import { lookAround } from './looking.ts';
import type { Answer, Call } from './tool.ts';

/** Keeps a run's report and pictures with the project's other results. */
export async function record(
  routine: Routine,
  call: Call,
  play: (place: RunPlace) => Promise<RunReport>,
): Promise<RunReport> {
  const results = await Results.open({ command: 'mcp', root: call.root, cwd: call.root });
  const report = await results.record(routine, play);
  await results.finish();
  return report;
}

/** Plays on in the running game. Throws if that could not be judged; a failure is in the report. */
export async function playOn(routine: Routine, call: Call, options: Partial<PlayOptions> = {}): Promise<RunReport> {
  const play = ({ runDir }: { runDir: string }): Promise<RunReport> =>
    call.game.resume(withinCall(routine, call), { runDir, ...options }, call);
  // Most calls leave no picture, and so no results to crowd out those of real runs.
  const takesPictures = /"type":"(screenshot|matchScreenshot)"/.test(JSON.stringify(routine.steps));
  const report = await (takesPictures ? record(routine, call, play) : play({ runDir: '' }));
  if (report.error) throw new HarnessError(report.error, report.message ?? '', { errors: report.errors });
  return report;
}

/** How a call that let time pass ended, when that was not as asked. */
export function mishap({ result }: RunReport): object {
  const { ok, verdict, newErrors } = result;
  return { ...(!ok && { ok, verdict }), ...unlessEmpty({ newErrors: briefErrors(newErrors) }) };
}

/** Starts the game and leaves it at frame 0. */
export async function startGame(request: StartRequest, call: Call): Promise<Answer> {
  const { game } = call;
  const routine = await blankRoutine(request.origin, call);
  const report = await game.start(withinCall(routine, call), request, { runDir: '', finalPicture: false }, call);
  call.games.warm();
  if (isLong(report)) game.reportPath = (await record(routine, call, async () => report)).reportPath;

  const { result, revision: _revision, diagnostics: _diagnostics, ...barrier } = report;
  const known = { ...barrier, ...briefRevision(report, game) };
  if (report.error) return { json: known };
  if (!result.ok) {
    const { detail, source } = result.outcome;
    const errors = [{ file: source?.file, line: source?.line, message: detail }];
    return { json: { error: 'load_failed', message: `The game did not start: ${detail}`, errors, ...known } };
  }
  const { text, targets } = await lookAround(game.live.page);
  const { warnings, determinism } = result;
  const seen = { snapshot: briefValue(result.game.snapshot), text, targets, ...unlessEmpty({ warnings }), determinism };
  return { json: { ...known, stale: false, result: { ok: true, instance: game.name, frame: 0, ...seen } } };
}

async function blankRoutine({ settings, routine, args }: Origin, call: Call): Promise<Routine> {
  const blank = await loadInline('start', {}, settings, call);
  const [named] = routine === undefined ? [] : await loadNamed(routine, args, settings, call);
  return named ? { ...blank, settings: named.settings, args: named.args, sources: named.sources } : blank;
}
