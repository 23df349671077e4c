import type { Command } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import type { AuditOptions } from '../../operations/audit.ts';
import { interrupted } from '../interrupt.ts';
import { type OutputFlags, outputOptions, pairs, repeated, wholeNumber, withOutputFlags } from '../options.ts';

interface Flags extends OutputFlags, Pick<AuditOptions, 'browser' | 'workers' | 'seeds' | 'realClock'> {
  arg?: Record<string, string>;
  tag?: string[];
  game?: string;
}

export function register(program: Command): void {
  const command = program
    .command('audit')
    .description('test the tests: does each routine need its input, and is its run the same every time?')
    .argument('[routines...]', 'names, files or folders; with none, every routine that has a check')
    .option('--arg <name=value>', "a value for one of the routine's params (repeatable)", pairs('NAME=VALUE'))
    .option('--game <path-or-url>', 'play this game, whatever the settings say')
    .option('--tag <tag>', 'only routines with this tag (repeatable)', repeated)
    .option('--seeds <list>', "the other seeds to try, such as 1..20 (default: three after the routine's own)")
    .option('--no-real-clock', 'leave out the run on wall time')
    .option('--workers <n>', 'routines at once (default: one a core, up to 8)', wholeNumber(1))
    .option('--browser <path>', 'the browser to start (default: HARNESS_BROWSER, or one that is found)');

  withOutputFlags(command).action(async (names: string[], flags: Flags) => {
    const { arg, tag, game, ...sameName } = flags;
    const { auditLazily } = await import('../../operations/audit.ts');
    const selection = { names, tags: tag, args: arg, overrides: { game } };
    const suite = await auditLazily({ ...sameName, ...outputOptions(flags), ...selection, signal: interrupted });
    process.exitCode = exitCodeOf(suite);
  });
}
