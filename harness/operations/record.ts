import { existsSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../model/limits.ts';
import type { Predicate } from '../model/predicates.ts';
import type { Parting } from '../model/results.ts';
import type { Routine, Step } from '../model/routine.ts';
import { inlineRoutine, loadProject, routineToYaml, type SelectOptions, statedSettings } from '../routine/index.ts';
import { NEW_NAME, NEW_NAME_RULE } from '../routine/new-name.ts';
import { Replays } from '../run/record/replays.ts';
import { stepsOf } from '../run/record/steps.ts';
import { EXACT } from '../run/record/tidy.ts';
import { watchPlay } from '../run/record/watch-play.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { withRig } from '../run/warm.ts';
import { HarnessError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { ownedTempDir } from '../support/process.ts';
import { counted } from '../support/words.ts';
import { list } from './list.ts';

const FOLDER = 'routines';
const DEFAULT_NAME = 'recording';

export interface RecordOptions extends Partial<Pick<SelectOptions, 'cwd' | 'overrides'>> {
  /** It is saved as routines/NAME.yaml. By default `recording`, or the first of `recording-2`… that is free. */
  name?: string;
  /** Replaces a routine of that name. */
  force?: boolean;
  /** Ends the play after this many frames. */
  frames?: number;
  browser?: string;
  /** Ends the play, as closing the window does. What was played is saved. */
  signal?: AbortSignal;
  onPhase?(phase: 'playing' | 'checking'): void;
}

export interface Recording {
  /** A replay of the file ended in the state in which the play did, and the game did not break. */
  ok: boolean;
  /** `unknown` is for a game that shows no state, node or text changing, and for a replay that could not be judged. */
  replay: 'same' | 'differs' | 'unknown';
  /** One line. */
  verdict: string;
  /** Absolute. */
  file: string;
  frames: number;
  steps: number;
  /** How many checks were suggested. */
  checks: number;
  parting?: Parting;
  warnings: string[];
}

/** Lets a person play in a window, and saves that as the tidiest routine that replays to the same state. */
export async function record(options: RecordOptions = {}): Promise<Recording> {
  const { cwd = process.cwd(), browser, frames = LIMITS.frames, signal, onPhase } = options;
  const { root, settings: projects } = await loadProject(cwd);
  const file = await freeFile(root, options);
  const name = path.basename(file, '.yaml');
  // Whatever the project says: only the frame clock gives the same frames twice.
  const base = await inlineRoutine({ cwd, name, body: {}, overrides: { ...options.overrides, clock: 'virtual' } });
  const stated = statedSettings(base.settings, projects, path.dirname(file));
  const scratch = await ownedTempDir('record');
  const place = { outDir: outputFolder(root, cwd), runDir: scratch.path };
  const unhurried: Routine = { ...base, settings: { ...base.settings, maxWallMs: undefined } };

  try {
    const onPlaying = (): void => onPhase?.('playing');
    const play = await withRig({ browser, headed: true }, (rig) =>
      watchPlay(rig, unhurried, { ...place, frames, signal, onPlaying }),
    );
    const save = (steps: Step[], expect: Predicate[], note?: string): Promise<void> =>
      writeWhole(file, routineToYaml({ description: 'Recorded by hand.', note, ...stated, steps, expect }));
    // At once, so that the play is not lost if the replays are interrupted.
    await save(stepsOf(play, EXACT), [], 'Not yet checked by a replay.');
    onPhase?.('checking');

    const found = await withRig({ browser }, (rig) => new Replays(rig, unhurried, play, place).tidiest());
    const { steps, expect, replay, parting, story } = found;
    const ok = replay === 'same' && !play.fault;
    await save(steps, expect, ok ? undefined : story);
    const size = `${counted(steps.length, 'step')} and ${counted(expect.length, 'check')} over ${counted(play.frames, 'frame')}`;
    return {
      ok,
      replay,
      verdict: `${size}. ${story}`,
      file,
      frames: play.frames,
      steps: steps.length,
      checks: expect.length,
      parting,
      warnings: play.unknownKeys.map((code) => `No step can press the key "${code}", so it was left out.`),
    };
  } finally {
    await scratch.remove();
  }
}

/** Asked before the play, so that none is thrown away for want of a name. */
async function freeFile(root: string, { name, force }: RecordOptions): Promise<string> {
  const routines = await list({ cwd: root });
  const fileOf = (stem: string): string => path.join(root, FOLDER, `${stem}.yaml`);
  const holderOf = (stem: string): string | undefined => {
    const namesake = routines.find((each) => each.name === stem);
    return namesake ? path.join(root, namesake.file) : existsSync(fileOf(stem)) ? fileOf(stem) : undefined;
  };
  if (name === undefined) {
    let stem = DEFAULT_NAME;
    for (let number = 2; holderOf(stem); number++) stem = `${DEFAULT_NAME}-${number}`;
    return fileOf(stem);
  }
  const stem = name.replace(/\.ya?ml$/, '');
  if (!NEW_NAME.test(stem)) throw new HarnessError('usage', `A routine's name ${NEW_NAME_RULE}, not "${name}".`);
  const holder = holderOf(stem);
  if (holder === undefined || (force && holder === fileOf(stem))) return fileOf(stem);
  const fix = holder === fileOf(stem) ? 'Choose another name, or replace it with --force.' : 'Choose another name.';
  throw new HarnessError('usage', `There is a routine of that name already, in ${holder}. ${fix}`);
}
