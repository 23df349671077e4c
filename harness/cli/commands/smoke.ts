import type { Command } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import { interrupted } from '../interrupt.ts';
import { FLAGS, type OutputFlags, outputOptions, wholeNumber, withOutputFlags } from '../options.ts';

interface Flags extends OutputFlags {
  frames?: number;
  browser?: string;
  headed?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('smoke')
    .description('let a game run with no routine, and fail on an error, a broken shader or a blank screen')
    .argument('[game]', 'a folder, an HTML file or a URL (default: the game of the settings)')
    .option('--frames <n>', 'how many frames (default: 120)', wholeNumber(1))
    .addOption(FLAGS.browser())
    .addOption(FLAGS.headed());

  withOutputFlags(command).action(async (game: string | undefined, flags: Flags) => {
    const { smoke } = await import('../../operations/smoke.ts');
    process.exitCode = exitCodeOf(
      await smoke({ ...flags, ...outputOptions(flags), overrides: { game }, signal: interrupted }),
    );
  });
}
