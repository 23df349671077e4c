import type { Command } from 'commander';
import colors from 'picocolors';
import type { ListedRoutine } from '../../operations/list.ts';
import { counted, shorten } from '../../support/words.ts';
import { FLAGS } from '../options.ts';
import { printJson } from '../print.ts';

function summary({ description = '', tags, params, cases, macro, error }: ListedRoutine): string {
  if (error) return colors.red(`invalid: ${error.split('\n')[0]}`);
  const notes = [
    ...Object.entries(params).map(([name, { type }]) => `${name}: ${type}`),
    ...(cases.length > 0 ? [counted(cases.length, 'case')] : []),
    ...(macro ? ['macro'] : []),
    ...tags.map((tag) => `#${tag}`),
  ];
  return `${shorten(description, 120)} ${notes.length > 0 ? colors.dim(`(${notes.join(', ')})`) : ''}`.trim();
}

function print(routines: ListedRoutine[]): void {
  const widest = (key: 'name' | 'file'): number => Math.max(...routines.map((routine) => routine[key].length));
  const [nameWidth, fileWidth] = [widest('name'), widest('file')];
  for (const routine of routines) {
    const columns = [colors.bold(routine.name.padEnd(nameWidth)), colors.dim(routine.file.padEnd(fileWidth))];
    console.log([...columns, summary(routine)].join('  ').trimEnd());
  }
  if (routines.length === 0) console.error('There are no routines yet. `harness init` writes a first one.');
}

export function register(program: Command): void {
  program
    .command('list')
    .description('list the routines')
    .argument('[routines...]', 'names, files or folders; with none, every routine')
    .addOption(FLAGS.tag())
    .option('--json', 'print JSON')
    .action(async (names: string[], { tag, json }: { tag?: string[]; json?: boolean }) => {
      const { list } = await import('../../operations/list.ts');
      const routines = await list({ names, tags: tag });
      const ok = routines.every(({ error }) => error === undefined);
      if (json) printJson({ ok, routines });
      else print(routines);
      process.exitCode = ok ? 0 : 2;
    });
}
