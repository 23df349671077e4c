import * as z from 'zod';
import type { RunReport } from '../../model/results.ts';
import { hasMonkey, type Routine } from '../../model/routine.ts';
import { ROUTINE_FIELDS } from '../../routine/fields.ts';
import { followedBy } from '../../routine/index.ts';
import { ControlRun } from '../../run/play/control.ts';
import type { RunPlace } from '../../run/suite/results.ts';
import { HarnessError } from '../../support/errors.ts';
import { commonSettings, count, hashes, names, wallMs, written } from '../arguments.ts';
import { briefReport } from '../brief.ts';
import type { Origin, StartRequest } from '../game.ts';
import { loadInline, loadNamed, stated, withinCall } from '../load.ts';
import { playerFields, playerSteps } from '../players.ts';
import { record } from '../playing.ts';
import { type Call, defineTool } from '../tool.ts';
import { PREDICATE_GUIDE } from '../vocabulary.ts';

const fields = {
  routine: z.string().optional().describe('The name or path of a routine file; project_status lists them.'),
  args: z.record(z.string(), z.unknown()).optional().describe("Values for that routine's params."),
  steps: written.describe('In place of `routine`: steps, as for game_input.'),
  until: written.describe('The run goes on until one of these predicates turns from false to true.'),
  fail: written.describe('Any of these, on any frame, fails the run.'),
  checks: written.describe('All of these must hold at the end.'),
  watch: names.describe('Expressions or node names to sample on every frame.'),
  control: ROUTINE_FIELDS.control.optional(),
  expect: hashes,
  maxFrames: count.describe('The budget of each wait. By default 600.'),
  maxWallMs: wallMs,
  ...playerFields,
  ...commonSettings,
  fixedDeltaSec: z.number().positive().optional().describe('The length of a frame: 1/fps.'),
  pauseOnOutcome: z.boolean().optional().describe('Accepted for Pix3. The game always stays on its last frame.'),
};

type Arguments = z.output<z.ZodObject<typeof fields>>;

export const gameRun = defineTool({
  name: 'game_run',
  description: `Proves that the files on disk play right: use it after every edit. Starts the game afresh, plays a routine or inline steps, and judges every frame. Read result.verdict first. A run with no check is a MACRO, not a pass. The game stays frozen on its last frame for the other tools.\n${PREDICATE_GUIDE}`,
  fields,
  async run(args, call) {
    const { body, origin } = sortArguments(args);
    const routines = await routinesOf(body, playerSteps(args, args.maxFrames), origin, call);
    const request = {
      origin: { ...origin, settings: { ...origin.settings, maxWallMs: undefined } },
      expect: args.expect,
    };
    const reports: RunReport[] = [];
    for (const routine of routines) {
      reports.push(await record(routine, call, (place) => judgeAndShrink(routine, request, place, call)));
      if (!reports.at(-1)?.result.ok) break;
    }
    call.games.warm();

    const last = reports.at(-1) as RunReport;
    call.game.reportPath ??= last.reportPath;
    const cases = routines.length > 1 && {
      cases: reports.map(({ result }) => result.verdict),
      casesNotRun: routines.length - reports.length,
    };
    return { json: { ...briefReport(last, call.game), ...cases } };
  },
});

/** As `judge`, and what a monkey finds is shrunk beside the game, which stays on the frame of the fault. */
async function judgeAndShrink(
  routine: Routine,
  request: StartRequest,
  place: RunPlace,
  call: Call,
): Promise<RunReport> {
  const play = (each: Routine): Promise<RunReport> => judge(each, request, place, call);
  // An attached game has only the one page.
  if (routine.settings.game.kind === 'attach' || !hasMonkey(routine)) return play(routine);
  const { hunt } = await import('../../run/monkey/hunt.ts');
  const options = { outDir: place.outDir, runDir: place.runDir, expect: request.expect, signal: call.signal };
  return hunt(call.games.rig, withinCall(routine, call), options, (noted) =>
    play({ ...noted, settings: routine.settings }),
  );
}

/** One run and its verdict. Whatever judges a run by playing it again belongs here. */
async function judge(
  routine: Routine,
  request: StartRequest,
  { outDir, runDir }: RunPlace,
  call: Call,
): Promise<RunReport> {
  const { game, games, signal } = call;
  const timed = withinCall(routine, call);
  const control = routine.control ? new ControlRun(timed) : undefined;
  const report = await game.start(timed, request, { runDir, playInput: control?.timeInput }, call);
  if (!control || !report.result.ok) return report;
  timed.settings.maxWallMs = withinCall(routine, call).settings.maxWallMs;
  // An attached game has only the one page.
  if (game.isAttached) await game.stop('its page was used for the control run');
  return control.judge(report, games.rig, { outDir, runDir, expect: request.expect, signal });
}

/** Sorts the arguments into the keys of a routine, and settings, which is all that is left over. */
function sortArguments(given: Arguments): { body: Record<string, unknown>; origin: Origin } {
  const { routine, args, steps, until, fail, checks, watch, control, fixedDeltaSec, ...rest } = given;
  const { expect: _expect, pauseOnOutcome: _pause, monkey: _monkey, bot: _bot, ...others } = rest;
  // 0.0166667 means 60 frames a second.
  const settings = stated({ fps: fixedDeltaSec && Number((1 / fixedDeltaSec).toPrecision(4)), ...others });
  return { body: stated({ steps, until, fail, expect: checks, watch, control }), origin: { settings, routine, args } };
}

async function routinesOf(
  given: Record<string, unknown>,
  players: object[],
  { settings, routine, args }: Origin,
  call: Call,
): Promise<Routine[]> {
  const body = players.length > 0 ? { ...given, steps: [given.steps ?? [], players].flat() } : given;
  if (routine === undefined) {
    if (args) throw new HarnessError('usage', '`args` are for the params of a `routine`, and none is named.');
    if (Object.keys(body).length > 0) return [await loadInline('inline', body, settings, call)];
    throw new HarnessError('usage', 'Give a `routine`, or some of `steps`, `until`, `fail` and `checks`.');
  }
  if (given.steps || (given.until && players.length === 0)) {
    const fix = `To go on from it, make {"run": "${routine}"} the first of the steps.`;
    throw new HarnessError('usage', `A \`routine\` brings its own \`steps\` and \`until\`. ${fix}`);
  }
  const routines = await loadNamed(routine, args, settings, call);
  if (Object.keys(body).length === 0) return routines;
  const extra = await loadInline('inline', body, {}, call);
  if (players.length > 0) return routines.map((each) => followedBy(each, extra));
  return routines.map((each) => ({
    ...each,
    control: body.control === undefined ? each.control : extra.control,
    fail: [...each.fail, ...extra.fail],
    expect: [...each.expect, ...extra.expect],
    watch: [...each.watch, ...extra.watch],
  }));
}
