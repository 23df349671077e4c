import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('install-browser')
    .description("get a browser, unless there is one: Debian's as root on Debian, else a download")
    .option('--headed', 'one with a window, for --headed and record')
    .action(async ({ headed }: { headed?: boolean }) => {
      const { installBrowser } = await import('../../operations/install-browser.ts');
      const { path, installed } = await installBrowser({ headed, say: console.log });
      console.log(`${installed ? 'Installed' : 'Found'} ${path}`);
    });
}
