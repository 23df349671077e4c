import type { CallProbe } from '../../model/probe.ts';
import { HarnessError } from '../../support/errors.ts';
import { didYouMean } from '../../support/words.ts';

/** A routine that names nodes which the game no longer has is stale, not failed. */
export async function requireNodes(probe: CallProbe, uses: string[], frame: number): Promise<void> {
  const absent = uses.length > 0 ? await probe('absent', uses) : [];
  const lines = absent.map(({ name, near }) =>
    `The routine uses "${name}", which the game does not have at frame ${frame}. ${didYouMean(near) ?? ''}`.trim(),
  );
  if (lines.length > 0) throw new HarnessError('routine_stale', lines.join('\n'));
}
