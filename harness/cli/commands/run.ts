import { type Command, Option } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import type { RunOptions } from '../../operations/run.ts';
import { HarnessError } from '../../support/errors.ts';
import { interrupted } from '../interrupt.ts';
import { FLAGS, type OutputFlags, outputOptions, wholeNumber, withOutputFlags, withSuiteFlags } from '../options.ts';

type SameName = 'expect' | 'browser' | 'headed' | 'workers' | 'shard' | 'changed' | 'bail' | 'retries' | 'filmstrip';

interface Flags extends OutputFlags, Pick<RunOptions, SameName | 'control' | 'seeds' | 'coverage'> {
  arg?: Record<string, string>;
  tag?: string[];
  game?: string;
  attach?: string;
  nonce?: string;
  seed?: number;
  draw?: string;
  clock?: string;
  watch?: boolean;
}

function toOptions(names: string[], flags: Flags): RunOptions {
  const { arg, tag, game, attach, nonce, seed, draw, clock, ...sameName } = flags;
  if ((attach === undefined) !== (nonce === undefined)) {
    throw new HarnessError('usage', '--attach and --nonce go together: the nonce proves that the page is yours.');
  }
  const overrides = { game: attach === undefined ? game : { attach, nonce }, seed, draw, clock };
  return { ...sameName, ...outputOptions(flags), names, tags: tag, args: arg, overrides, signal: interrupted };
}

async function keepRunning(options: RunOptions): Promise<void> {
  const { watch } = await import('../../operations/watch.ts');
  await watch({
    ...options,
    signal: interrupted,
    onRound(outcome) {
      if (outcome instanceof HarnessError) console.error(outcome.message);
      process.exitCode = outcome instanceof HarnessError ? 2 : exitCodeOf(outcome);
      if (!interrupted.aborted) console.error('\nWatching for changes. Ctrl-C ends it.\n');
    },
  });
}

export function register(program: Command): void {
  const command = withSuiteFlags(program.command('run'))
    .description('play routines and judge them')
    .addOption(FLAGS.seed())
    .addOption(
      new Option('--seeds <list>', 'one run for each seed, such as 1..100, and the pass rate').conflicts('seed'),
    )
    .option('--control', 'rerun each pass without its input, and fail it if that passes too')
    .option('--coverage', 'write which lines of the game ran to coverage/tmp, for c8 report')
    .addOption(new Option('--draw <when>', 'which frames are drawn').choices(['observed', 'always']))
    .addOption(new Option('--clock <clock>', 'which time the game sees').choices(['virtual', 'real']))
    .addOption(FLAGS.expect())
    .addOption(FLAGS.headed())
    .addOption(new Option('--attach <url>', 'drive a page of the browser at this debugging address').conflicts('game'))
    .option('--nonce <nonce>', "with --attach: the cdpNonce in that page's query")
    .option('--changed', 'leave out routines that passed last time on the same files')
    .addOption(new Option('--watch', 'keep running the routines whose files change').conflicts('shard'))
    .option('--shard <i/n>', 'run one of n parts of the suite; merge-reports joins them')
    .option('--bail', 'start nothing after the first failure')
    .option('--retries <n>', 'try a failure again; a later pass is shown as flaky (default: 0)', wholeNumber(0))
    .option('--filmstrip', 'replay failures to picture their last seconds (default: with the html reporter)');

  withOutputFlags(command).action(async (names: string[], flags: Flags) => {
    const options = toOptions(names, flags);
    if (flags.watch) return keepRunning(options);
    // The browser starts while the rest of the harness loads.
    const { withStartingRig } = await import('../../run/warm.ts');
    await withStartingRig(options, async (rig) => {
      const { runLazily } = await import('../../operations/run.ts');
      process.exitCode = exitCodeOf(await runLazily({ ...options, rig }));
    });
  });
}
