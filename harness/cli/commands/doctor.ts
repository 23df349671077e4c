import type { Command } from 'commander';
import colors from 'picocolors';
import type { DoctorReport } from '../../operations/doctor.ts';
import { interrupted } from '../interrupt.ts';
import { printJson } from '../print.ts';

const MARKS = { ok: colors.green('OK  '), failed: colors.red('FAIL'), skipped: colors.dim('SKIP') };

function print({ findings }: DoctorReport): void {
  const width = Math.max(...findings.map(({ part }) => part.length));
  for (const { part, status, detail } of findings) {
    console.log(`${MARKS[status]} ${colors.bold(part.padEnd(width))}  ${detail}`);
  }
}

export function register(program: Command): void {
  program
    .command('doctor')
    .description("try the browser, WebGL, the game and each coding agent's wiring")
    .option('--browser <path>', 'the browser to try')
    .option('--game <path-or-url>', "the game to try, in place of the project's")
    .option('--json', 'print JSON')
    .action(async ({ json, ...flags }: { browser?: string; game?: string; json?: boolean }) => {
      const { doctor } = await import('../../operations/doctor.ts');
      const report = await doctor({ ...flags, signal: interrupted });
      (json ? printJson : print)(report);
      process.exitCode = report.ok ? 0 : 2;
    });
}
