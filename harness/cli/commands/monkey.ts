import type { Command } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import type { MonkeyOptions } from '../../operations/monkey.ts';
import { interrupted } from '../interrupt.ts';
import { FLAGS, type OutputFlags, outputOptions, repeated, wholeNumber, withOutputFlags } from '../options.ts';

interface Flags
  extends OutputFlags,
    Pick<MonkeyOptions, 'duration' | 'fail' | 'dropFail' | 'ending' | 'browser' | 'headed'> {
  arg?: Record<string, string>;
  game?: string;
  seed?: number;
  key?: string[];
  target?: string[];
  command?: string[];
}

export function register(program: Command): void {
  const command = program
    .command('monkey')
    .description('hunt for faults with random play, and write the shortest routine that shows one')
    .argument('[routine]', 'a name or a file, which is played first; its `fail` goes on guarding the game')
    .addOption(FLAGS.game())
    .option('--seed <n>', "seed the monkey's choices and the game's random numbers", wholeNumber())
    .option('--duration <time>', 'game time in all, such as 60s or 3600f (default: 600s)')
    .option('--fail <expression>', 'a fault, on any frame on which it is true (repeatable)', repeated)
    .option('--drop-fail', "end the routine's own `fail` with the routine")
    .option('--ending <expression>', 'true where the game has ended, and so need not answer to input')
    .option('--key <code>', 'choose only from the keys, targets and commands that are named (repeatable)', repeated)
    .option('--target <name>', 'a target to tap (repeatable)', repeated)
    .option('--command <name>', 'a command to give (repeatable)', repeated)
    .addOption(FLAGS.arg())
    .addOption(FLAGS.browser())
    .addOption(FLAGS.headed());

  withOutputFlags(command).action(async (routine: string | undefined, flags: Flags) => {
    const { arg, game, seed, key, target, command: commands, ...sameName } = flags;
    const { monkey } = await import('../../operations/monkey.ts');
    const inputs = { keys: key, targets: target, commands };
    const options = { ...sameName, ...outputOptions(flags), ...inputs, routine, args: arg, overrides: { game, seed } };
    process.exitCode = exitCodeOf(await monkey({ ...options, signal: interrupted }));
  });
}
