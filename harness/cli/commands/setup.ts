import type { Command } from 'commander';
import { printChanges, shownPath } from '../print.ts';

export function register(program: Command): void {
  program
    .command('setup')
    .description('connect a coding agent to the MCP server')
    .argument('<client>', 'claude, codex, cursor, windsurf or vscode')
    .option('--skill', 'also add a skill on verifying a game and reporting honestly')
    .option('--print', 'show the entry, and write nothing')
    .action(async (client: string, flags: { skill?: boolean; print?: boolean }) => {
      const { setup } = await import('../../operations/setup.ts');
      const { file, snippet, changes, next } = await setup({ client, ...flags });
      if (flags.print) {
        console.error(`This goes into ${shownPath(file)}:`);
        process.stdout.write(snippet);
      } else {
        printChanges(changes);
        console.log(`\n${next}`);
      }
    });
}
