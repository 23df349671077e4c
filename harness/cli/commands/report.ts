import type { Command } from 'commander';
import type { ReportOptions } from '../../operations/report.ts';
import { interrupted } from '../interrupt.ts';
import { printJson } from '../print.ts';

export function register(program: Command): void {
  program
    .command('report')
    .description('open the HTML report of the last command')
    .argument('[results]', 'another folder of results, such as a downloaded CI artifact')
    .option('--out <folder>', 'where the last run left its results, if it was given --out')
    .option('--no-open', 'only write the page and print its path')
    .option('--no-filmstrip', 'do not replay failures to picture their last seconds')
    .option('--browser <path>', 'the browser for those replays')
    .option('--json', "print the page's path as JSON, and do not open it")
    .action(async (from: string | undefined, flags: ReportOptions & { json?: boolean }) => {
      const { report } = await import('../../operations/report.ts');
      const open = flags.open && !flags.json && !process.env.CI;
      const written = await report({ ...flags, from, open, signal: interrupted });
      if (flags.json) printJson(written);
      else console.log(written.file);
    });
}
