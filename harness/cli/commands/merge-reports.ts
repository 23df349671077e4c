import type { Command } from 'commander';
import { exitCodeOf } from '../../model/runs.ts';
import { type OutputFlags, outputOptions, withOutputFlags } from '../options.ts';

export function register(program: Command): void {
  const command = program
    .command('merge-reports')
    .description('join the results of shards into one report, with its HTML page')
    .argument('[results...]', 'folders, zips or results files; with none, the shards last run in this project');

  withOutputFlags(command).action(async (from: string[], flags: OutputFlags) => {
    const { mergeLazily } = await import('../../operations/merge-reports.ts');
    const options = outputOptions({ ...flags, reporter: ['html', ...(flags.reporter ?? [])] });
    process.exitCode = exitCodeOf(await mergeLazily({ ...options, from }));
  });
}
