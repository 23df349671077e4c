import type { CallProbe } from '../../model/probe.ts';
import type { Routine } from '../../model/routine.ts';
import type { Stage } from '../../model/stage.ts';
import { compileModule } from '../../support/compile.ts';
import { HarnessError } from '../../support/errors.ts';
import { relativeTo } from '../../support/files.ts';

/** The scripts that add the user's own engine probes to a page. What they are made from joins the revision. */
export function probeScripts({ root, settings }: Routine, stage: Stage): Promise<string[]> {
  const compile = async (file: string): Promise<string> => {
    const { code, inputs } = await compileModule(file, { platform: 'browser', format: 'iife', globalName: 'probe' });
    for (const [input, bytes] of inputs) stage.include(input, bytes);
    return `window.__HARNESS__?.addProbe(${JSON.stringify(relativeTo(root, file))}, () => {\n${code}\nreturn probe?.default; });`;
  };
  return Promise.all(settings.probes.map(compile));
}

/** A probe that could not be set up is the project's fault, not the game's. */
export async function requireProbes(probe: CallProbe): Promise<void> {
  const faults = await probe('probeFaults');
  if (faults.length > 0) throw new HarnessError('invalid_routine', faults.join('\n'));
}
