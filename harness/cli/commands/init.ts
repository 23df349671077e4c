import type { Command } from 'commander';
import { printChanges } from '../print.ts';

export function register(program: Command): void {
  program
    .command('init')
    .description('write harness.yaml and a first routine for the game in this folder')
    .argument('[game]', 'a folder, an HTML file or a URL; by default it is recognised')
    .option('--ci', 'also write a GitHub Actions workflow that plays the routines each night')
    .action(async (game: string | undefined, { ci }: { ci?: boolean }) => {
      const { init } = await import('../../operations/init.ts');
      const { found, changes } = await init({ game, ci });
      if (found) console.log(`The game is ${found}.`);
      printChanges(changes);
      console.log('\nNext: npx harness run');
    });
}
