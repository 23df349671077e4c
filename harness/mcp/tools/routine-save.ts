import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import type { RunReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { list } from '../../operations/list.ts';
import { loadProject, routineToYaml, statedParams, statedSettings } from '../../routine/index.ts';
import { NEW_NAME, NEW_NAME_RULE } from '../../routine/new-name.ts';
import { runRoutine } from '../../run/play/run-routine.ts';
import { framesIn } from '../../steps/fields.ts';
import { HarnessError } from '../../support/errors.ts';
import { sha256, writeWhole } from '../../support/files.ts';
import { written } from '../arguments.ts';
import { briefError } from '../brief.ts';
import { loadInline, loadNamed, requireInside, stated, withinCall } from '../load.ts';
import { record } from '../playing.ts';
import { type Call, defineTool } from '../tool.ts';

const FOLDER = 'routines';
const LEFT_OUT =
  'These steps failed, and only their time is kept, so the routine may not reach the state that the game is in.';

export const routineSave = defineTool({
  name: 'routine_save',
  description:
    'Saves all that was played since the start as routines/NAME.yaml, for game_run and `harness run`. It is checked by running it in a fresh game, and kept only if that does not fail. Give it a check that the play made true.',
  fields: {
    name: z
      .string()
      .refine((name) => NEW_NAME.test(name), NEW_NAME_RULE)
      .describe("The routine's name."),
    description: z.string().optional().describe('What it shows, in a sentence.'),
    until: written.describe('Predicates, as for game_run.'),
    fail: written.describe('Likewise.'),
    checks: written.describe('Likewise.'),
    overwrite: z.boolean().optional().describe('Replaces routines/NAME.yaml.'),
  },
  async run({ name, description, until, fail, checks, overwrite }, call) {
    const file = `${FOLDER}/${name}.yaml`;
    const absolute = path.join(call.root, file);
    requireInside(call.root, file);
    const earlier = await readFile(absolute).catch(() => undefined);
    const namesake = (await list({ cwd: call.root })).find((each) => each.name === name && each.file !== file);
    if (namesake || (earlier && !overwrite)) {
      const fix = namesake ? 'Choose another name.' : 'Choose another name, or pass overwrite: true.';
      throw new HarnessError('usage', `There is a routine of that name already, in ${namesake?.file ?? file}. ${fix}`);
    }

    const judged = stated({ until, fail, expect: checks });
    // A mistake in the checks is reported before any file is touched.
    await loadInline(name, judged, {}, call);
    const text = routineToYaml({ description, ...(await whatWasPlayed(call)), ...judged });
    let report: RunReport | undefined;
    try {
      await writeWhole(absolute, text);
      report = await check(file, call);
    } finally {
      if (!report?.result.ok) await (earlier ? writeWhole(absolute, earlier) : rm(absolute, { force: true }));
    }

    const { ok, status, verdict, outcome } = report.result;
    const error = report.error && briefError(new HarnessError(report.error, report.message ?? verdict));
    const kept = ok ? { file, sha256: sha256(text) } : { detail: outcome.detail, yaml: text };
    const { leftOut } = call.game.history;
    const gaps = leftOut.length > 0 && { leftOut, warning: LEFT_OUT };
    return {
      json: { ...error, saved: ok, ...kept, ...gaps, result: { ok, status, verdict }, reportPath: report.reportPath },
    };
  },
});

async function whatWasPlayed({ game, root }: Call): Promise<object> {
  const { session, page } = game.live;
  const { settings } = session.routine;
  const { afterInputMs } = await page.call('conventions');
  return {
    ...statedSettings(settings, (await loadProject(root)).settings, path.join(root, FOLDER)),
    params: statedParams(game.history.args),
    steps: game.history.toSteps(framesIn(afterInputMs, settings.fps)),
  };
}

/** Runs the file as `harness run` would, beside the game that is being played. */
async function check(file: string, call: Call): Promise<RunReport> {
  const { game, games, signal, onProgress } = call;
  const { settings } = game.live.session.routine;
  const [loaded] = (await loadNamed(file, undefined, {}, call)) as [Routine];
  // An attached game has only the one page.
  if (game.isAttached) await game.stop('its page was used to check a saved routine');
  const routine = game.isAttached ? { ...loaded, settings: { ...loaded.settings, game: settings.game } } : loaded;
  const report = await record(routine, call, (place) =>
    runRoutine(games.rig, withinCall(routine, call), { ...place, signal, onProgress }),
  );
  games.warm();
  return report;
}
