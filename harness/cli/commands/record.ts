import type { Command } from 'commander';
import type { Recording } from '../../operations/record.ts';
import { interrupted, takeTimeToFinish } from '../interrupt.ts';
import { FLAGS, wholeNumber } from '../options.ts';
import { printJson, shownPath } from '../print.ts';

interface Flags {
  game?: string;
  seed?: number;
  frames?: number;
  force?: boolean;
  browser?: string;
  json?: boolean;
}

const PHASES = {
  playing: 'Recording. Play, then close the window or press Ctrl-C here.',
  checking: 'Replaying it, to check it and to make it tidy.',
};

function exitCodeOf({ ok, replay }: Recording): number {
  if (ok) return 0;
  return replay === 'unknown' ? 2 : 1;
}

export function register(program: Command): void {
  program
    .command('record')
    .description('play by hand in a window, and save that as a routine')
    .argument('[name]', 'it is saved as routines/NAME.yaml (default: recording)')
    .addOption(FLAGS.game())
    .addOption(FLAGS.seed())
    .option('--frames <n>', 'end the play after this many frames', wholeNumber(1))
    .option('--force', 'replace the routine of that name')
    .addOption(FLAGS.browser())
    .option('--json', 'print JSON')
    .action(async (name: string | undefined, { game, seed, json, ...sameName }: Flags) => {
      const [{ record }, { printable }] = await Promise.all([
        import('../../operations/record.ts'),
        import('../../../reporters/words.ts'),
      ]);
      const onPhase = (phase: keyof typeof PHASES): void => {
        takeTimeToFinish();
        console.error(PHASES[phase]);
      };
      const recording = await record({ ...sameName, name, overrides: { game, seed }, signal: interrupted, onPhase });
      process.exitCode = exitCodeOf(recording);
      if (json) return printJson(recording);
      console.log(
        printable([`Wrote ${shownPath(recording.file)}: ${recording.verdict}`, ...recording.warnings].join('\n')),
      );
    });
}
