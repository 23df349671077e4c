import path from 'node:path';
import type { Size } from '../../model/geometry.ts';
import type { Routine, Step } from '../../model/routine.ts';
import { everyStep } from '../../model/routine.ts';
import { selectRoutines } from '../../routine/index.ts';
import { HarnessError } from '../../support/errors.ts';
import { kindOfPath } from '../../support/files.ts';
import { baselineFolder, baselineStem, listBaselines, readOrigin, stemOf } from '../../visual/baselines.ts';

type PictureStep = Step & { name?: string; viewport?: Size };

function stemsOf(routine: Routine): string[] {
  const steps: PictureStep[] = everyStep(routine.steps);
  const { viewport } = routine.settings;
  const screens = [
    viewport,
    ...steps.filter(({ type }) => type === 'resize').map((step) => ({ ...viewport, ...step.viewport })),
  ];
  const names = steps.filter(({ type }) => type === 'matchScreenshot').map(({ name = '' }) => name);
  return names.flatMap((name) => screens.map((screen) => baselineStem(routine, name, screen)));
}

/** The project's routines, and those outside the usual folders that made one of these baselines. */
async function owners(root: string, makers: string[]): Promise<Routine[]> {
  const { routines, invalid } = await selectRoutines({ cwd: root });
  const known = new Set(routines.map(({ file }) => file));
  const others = [...new Set(makers)].filter((file) => !known.has(file) && kindOfPath(path.resolve(root, file)));
  const more = others.length > 0 ? await selectRoutines({ cwd: root, names: others }) : { routines: [], invalid: [] };
  const [broken] = [...invalid, ...more.invalid];
  if (broken) {
    const message = `Nothing is pruned while ${broken.file} cannot be loaded, since it may use any baseline.`;
    throw new HarnessError('invalid_routine', `${message}\n${broken.error.message}`, broken.error.details);
  }
  return [...routines, ...more.routines];
}

/** The root-relative baselines, of any platform, that no routine could ask for. Read from the routines, not from a run. */
export async function unusedBaselines(root: string): Promise<string[]> {
  const baselines = await listBaselines(root);
  const makers: string[] = [];
  for (const baseline of baselines) {
    const maker = (await readOrigin(path.join(root, baseline)))?.routine;
    if (maker) makers.push(maker);
  }
  const routines = await owners(root, makers);
  const used = new Set(routines.flatMap(stemsOf));
  // With `--arg`, a routine without cases can ask for names and sizes that are written nowhere.
  const openEnded = routines.filter((routine) => routine.case === undefined && Object.keys(routine.args).length > 0);
  const kept = new Set(openEnded.filter((routine) => stemsOf(routine).length > 0).map(baselineFolder));
  return baselines.filter((file) => !used.has(stemOf(file) ?? '') && !kept.has(path.posix.dirname(file)));
}
