import type { Command } from 'commander';
import colors from 'picocolors';
import type { NodeInfo } from '../../model/nodes.ts';
import type { Tree } from '../../operations/tree.ts';
import { counted, shorten } from '../../support/words.ts';
import { interrupted } from '../interrupt.ts';
import { FLAGS, repeated, wholeNumber } from '../options.ts';
import { printJson } from '../print.ts';

interface Flags {
  arg?: Record<string, string>;
  game?: string;
  find?: string[];
  limit?: number;
  browser?: string;
  json?: boolean;
}

const EXIT_CODES = { pass: 0, macro: 0, fail: 1, error: 2 };

/** `Text Hud "Score 2" at (40, 26) box 15,12 94x18`. Names are the game's, so control characters are escaped. */
function lineOf({ id, engine, name, type, className, depth, text, position, bounds, unseen }: NodeInfo): string {
  const safe = (words: string): string => JSON.stringify(words).slice(1, -1);
  // What is not finite crosses as null.
  const numbers = Object.values(position ?? {}).map((value) => (value === null ? 'NaN' : Number(value.toFixed(2))));
  const [x, y, width, height] = bounds ? [bounds.x, bounds.y, bounds.width, bounds.height].map(Math.round) : [];
  const parts = [
    colors.dim(safe(className ? `${type}.${className}` : type)),
    name && colors.bold(safe(name)),
    !id.startsWith(`${engine}:`) && `id=${colors.bold(safe(id))}`,
    text && colors.green(`"${safe(shorten(text))}"`),
    position && engine !== 'dom' && colors.dim(`at (${numbers.join(', ')})`),
    bounds && colors.dim(`box ${x},${y} ${width}x${height}`),
    unseen && colors.yellow(unseen),
  ];
  return '  '.repeat(depth) + parts.filter(Boolean).join(' ');
}

function print({ nodes, total, frame, status, verdict }: Tree): void {
  for (const node of nodes) console.log(lineOf(node));
  const left = total > nodes.length ? `, of which ${nodes.length} are listed: use --find or --limit` : '';
  console.error(`${counted(total, 'node')} at frame ${frame}${left}`);
  if (EXIT_CODES[status] > 0) console.error(verdict);
}

export function register(program: Command): void {
  program
    .command('tree')
    .description("list the game's live nodes, at frame 0 or after a routine")
    .argument('[routine]', 'a name or a file, which is played first')
    .option('--find <name>', 'only nodes with this id, name or type (repeatable)', repeated)
    .option('--limit <n>', 'the most that are listed (default: 200)', wholeNumber(1))
    .addOption(FLAGS.arg())
    .addOption(FLAGS.game())
    .addOption(FLAGS.browser())
    .option('--json', 'print JSON')
    .action(async (routine: string | undefined, { arg, game, json, ...sameName }: Flags) => {
      const { tree } = await import('../../operations/tree.ts');
      const found = await tree({ ...sameName, routine, args: arg, overrides: { game }, signal: interrupted });
      process.exitCode = EXIT_CODES[found.status];
      if (json) printJson({ ok: process.exitCode === 0, ...found });
      else print(found);
    });
}
