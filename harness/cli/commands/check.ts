import type { Command } from 'commander';
import colors from 'picocolors';
import type { CheckReport } from '../../operations/check.ts';
import { counted } from '../../support/words.ts';
import { FLAGS } from '../options.ts';
import { printJson } from '../print.ts';

interface Flags {
  arg?: Record<string, string>;
  tag?: string[];
  json?: boolean;
}

function print({ ok, message, routines, diagnostics, warnings }: CheckReport): void {
  for (const warning of warnings) console.error(`${colors.yellow('Warning:')} ${warning}`);
  const checked = `${counted(routines.length, 'routine')} and the settings`;
  if (ok) console.log(`${colors.green('OK')} ${checked}`);
  else console.error(`${message}\n\n${colors.red(counted(diagnostics.length, 'problem'))} in ${checked}`);
}

export function register(program: Command): void {
  program
    .command('check')
    .description('validate routines and settings, without a browser')
    .argument('[routines...]', 'names, files or folders; with none, every routine')
    .addOption(FLAGS.arg())
    .addOption(FLAGS.tag())
    .option('--json', "print JSON, with the sha256 of each of the game's files")
    .action(async (names: string[], { arg, tag, json = false }: Flags) => {
      const { check } = await import('../../operations/check.ts');
      const report = await check({ names, tags: tag, args: arg, hashes: json });
      (json ? printJson : print)(report);
      process.exitCode = report.ok ? 0 : 2;
    });
}
