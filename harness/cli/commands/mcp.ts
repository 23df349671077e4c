import path from 'node:path';
import type { Command } from 'commander';
import { HarnessError } from '../../support/errors.ts';
import { kindOfPath } from '../../support/files.ts';
import { interrupted } from '../interrupt.ts';
import { FLAGS, wholeNumber } from '../options.ts';

const IDLE_SECONDS = 600;
/** The longest delay that a timer can hold. */
const LONGEST_MS = 2 ** 31 - 1;

interface Flags {
  project?: string;
  browser?: string;
  headed?: boolean;
  idle?: number;
}

export function register(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools for coding agents, on standard input and output')
    .option('--project <folder>', "the project's folder (default: the working folder)")
    .addOption(FLAGS.browser())
    .addOption(FLAGS.headed())
    .option(
      '--idle <seconds>',
      `close a game after this long without a call (default: ${IDLE_SECONDS})`,
      wholeNumber(1),
    )
    .action(async ({ project = '.', idle = IDLE_SECONDS, ...choice }: Flags) => {
      const cwd = path.resolve(project);
      if (kindOfPath(cwd) !== 'folder') throw new HarnessError('usage', `The project ${cwd} is not a folder.`);
      // Standard output carries the protocol and nothing else.
      globalThis.console = new console.Console(process.stderr);
      const { serveMcp } = await import('../../mcp/server.ts');
      await serveMcp({ ...choice, cwd, idleMs: Math.min(idle * 1000, LONGEST_MS), signal: interrupted });
    });
}
