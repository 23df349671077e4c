import type { Command } from 'commander';
import type { Approval, ApproveOptions } from '../../operations/approve.ts';
import { repeated } from '../options.ts';
import { printJson } from '../print.ts';

type Flags = ApproveOptions & { picture?: string[]; json?: boolean };

function describe({ approved, refused, pruned }: Approval, { dryRun, prune }: Flags): string[] {
  const lines = [
    ...approved.map(({ baseline, was }) => `${was === 'missing' ? 'added   ' : 'replaced'}  ${baseline}`),
    ...pruned.map((baseline) => `pruned    ${baseline}`),
    ...refused.map(({ baseline, reason }) => `refused   ${baseline}\n          ${reason}`),
  ];
  if (lines.length === 0) return [prune ? 'Every baseline is in use.' : 'Every picture matches its baseline already.'];
  return dryRun ? [...lines, 'That was a dry run: nothing was changed.'] : lines;
}

export function register(program: Command): void {
  program
    .command('approve')
    .description("take the last run's pictures as baselines")
    .argument('[routines...]', "only these routines' pictures")
    .option('--picture <name>', 'only pictures of this name (repeatable)', repeated)
    .option('--from <artifact>', 'take them from a downloaded CI artifact: a folder, a zip or a results file')
    .option('--out <folder>', 'where the last run left its results, if it was given --out')
    .option('--force', 'take a doubtful picture too, such as one of a single colour')
    .option('--prune', 'delete baselines that no routine uses; alone, it approves nothing')
    .option('--dry-run', 'only say what would be done')
    .option('--json', 'print what was done as JSON')
    .action(async (names: string[], flags: Flags) => {
      const { approve } = await import('../../operations/approve.ts');
      const approval = await approve({ ...flags, names, pictures: flags.picture });
      if (flags.json) printJson(approval);
      else console.log(describe(approval, flags).join('\n'));
      process.exitCode = approval.ok ? 0 : 2;
    });
}
