import type { Command } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import type { VerifyPackagedOptions } from '../../operations/verify-packaged.ts';
import { interrupted } from '../interrupt.ts';
import { FLAGS, type OutputFlags, outputOptions, repeated, wholeNumber, withOutputFlags } from '../options.ts';

type SameName = 'expect' | 'executable' | 'window' | 'http' | 'watchMs' | 'browser';

interface Flags extends OutputFlags, Pick<VerifyPackagedOptions, SameName> {
  arg?: Record<string, string>;
}

export function register(program: Command): void {
  const command = program
    .command('verify:packaged')
    .description('unpack an installer, watch its first boot, and play routines on it')
    .argument('<artifact>', 'a .deb, AppImage, .zip, .tar.*, NSIS .exe, .dmg, .app, folder, program or HTML file')
    .argument('[routines...]', 'names, files or folders; with none, the routines tagged "packaged"')
    .addOption(FLAGS.expect('a file in the package'))
    .option('--executable <path>', 'the program or page to start, by its path in the package')
    .option('--window <text>', "part of the title or URL of the game's window")
    .option(
      '--http <check>',
      "a path or URL that the app's own server must answer, then any text it must hold (repeatable)",
      repeated,
    )
    .option('--watch-ms <ms>', 'how long to watch the first boot once it has loaded (default: 2000)', wholeNumber(0))
    .addOption(FLAGS.arg())
    .option('--browser <path>', 'the browser for a web build (default: HARNESS_BROWSER, or one that is found)');

  withOutputFlags(command).action(async (artifact: string, names: string[], flags: Flags) => {
    const { verifyLazily } = await import('../../operations/verify-packaged.ts');
    const options = { ...flags, ...outputOptions(flags), artifact, names, args: flags.arg, signal: interrupted };
    process.exitCode = exitCodeOf(await verifyLazily(options));
  });
}
