import type { Command } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import type { AuditOptions } from '../../operations/audit.ts';
import { interrupted } from '../interrupt.ts';
import { type OutputFlags, outputOptions, withOutputFlags, withSuiteFlags } from '../options.ts';

interface Flags extends OutputFlags, Pick<AuditOptions, 'browser' | 'workers' | 'seeds' | 'realClock'> {
  arg?: Record<string, string>;
  tag?: string[];
  game?: string;
}

export function register(program: Command): void {
  const command = withSuiteFlags(program.command('audit'))
    .description('test the tests: does each routine need its input, and is its run the same every time?')
    .option('--seeds <list>', "the other seeds to try, such as 1..20 (default: three after the routine's own)")
    .option('--no-real-clock', 'leave out the run on wall time');

  withOutputFlags(command).action(async (names: string[], flags: Flags) => {
    const { arg, tag, game, ...sameName } = flags;
    const { auditLazily } = await import('../../operations/audit.ts');
    const selection = { names, tags: tag, args: arg, overrides: { game } };
    const suite = await auditLazily({ ...sameName, ...outputOptions(flags), ...selection, signal: interrupted });
    process.exitCode = exitCodeOf(suite);
  });
}
