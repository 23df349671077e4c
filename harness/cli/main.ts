#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { asHarnessError, HarnessError } from '../support/errors.ts';
import { VERSION } from '../support/package.ts';
import { COMMANDS } from './commands/index.ts';
import { listenForInterrupts } from './interrupt.ts';
import { printJson } from './print.ts';

/** The exit code when something could not be judged. */
const NOT_JUDGED = 2;

function printError({ code, message, details }: HarnessError, alreadyShown: boolean): void {
  if (process.argv.includes('--json')) printJson({ ok: false, error: code, message, ...details, runs: [] });
  else if (!alreadyShown) console.error(message);
}

const program = new Command('harness')
  .description('Test a browser game in real Chromium, with trusted input on a frame-exact clock.')
  .version(VERSION)
  .exitOverride();
for (const command of COMMANDS) command.register(program);

listenForInterrupts();
// A reader such as `head` may leave early. That is no reason to stop a run.
process.stdout.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(NOT_JUDGED);
});

try {
  await program.parseAsync();
} catch (error) {
  const isUsage = error instanceof CommanderError;
  if (!isUsage || error.exitCode !== 0) {
    printError(isUsage ? new HarnessError('usage', error.message) : asHarnessError(error), isUsage);
    process.exitCode = NOT_JUDGED;
  }
}
