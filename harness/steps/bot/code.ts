import { existsSync } from 'node:fs';
import path from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { BOT_EXPORTS, BOT_URL } from '../../model/bot.ts';
import type { Player } from '../../model/player.ts';
import type { Span, StackFrame } from '../../model/source.ts';
import { compileModule } from '../../support/compile.ts';
import { HarnessError, messageOf } from '../../support/errors.ts';
import { relativeTo, resolvePath } from '../../support/files.ts';

const NAMED_BOTS = 'design/tests/bots';
const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';

/** A bot's bundle, and the way back from it to its files. */
export class BotCode {
  private constructor(
    private readonly root: string,
    private readonly file: string,
    readonly script: string,
    private readonly map: string,
  ) {}

  /** Bundles the bot, and puts its bytes, and those of all that it imports, in the run's revision. */
  static async load(wanted: string, span: Span | undefined, { routine, stage }: Player): Promise<BotCode> {
    const file = findBot(wanted, routine.root, span);
    const options = { format: 'iife', globalName: BOT_EXPORTS, sourcemap: 'inline', sourcesContent: false } as const;
    const { code, inputs } = await compileModule(file, options).catch((error) => {
      throw new HarnessError('bot_failed', `The bot did not compile: ${messageOf(error)}`);
    });
    for (const [input, bytes] of inputs) stage.include(input, bytes);
    const at = code.lastIndexOf(INLINE_MAP);
    const map = Buffer.from(code.slice(at + INLINE_MAP.length), 'base64').toString();
    return new BotCode(routine.root, file, code.slice(0, at), map);
  }

  get name(): string {
    return relativeTo(this.root, this.file);
  }

  /** A bot that could never call `done` plays only for the sake of the routine's `until`. */
  get hasVerdict(): boolean {
    return /\bdone\b/.test(this.script);
  }

  /** An error that names the bot's own line, and says that the game is not at fault. */
  blame(what: string, stack: StackFrame[] = []): HarnessError {
    const frame = stack.find(({ url }) => url === BOT_URL);
    const found = frame && originalPositionFor(new TraceMap(this.map), { line: frame.line, column: frame.column - 1 });
    const place = found?.source
      ? { file: relativeTo(this.root, path.resolve(path.dirname(this.file), found.source)), line: found.line }
      : undefined;
    const where = place ? `${place.file}:${place.line}` : this.name;
    return new HarnessError('bot_failed', `The bot failed at ${where}, which says nothing about the game: ${what}`, {
      errors: place && [{ ...place, message: what }],
    });
  }
}

function findBot(wanted: string, root: string, span: Span | undefined): string {
  const folder = span ? path.dirname(path.resolve(root, span.file)) : root;
  const withExtension = /\.[cm]?[jt]s$/.test(wanted) ? wanted : `${wanted}.ts`;
  const candidates = [folder, path.join(root, NAMED_BOTS)].map((each) => resolvePath(each, withExtension));
  const file = candidates.find((each) => existsSync(each));
  if (file) return file;
  const tried = [...new Set(candidates)].map((each) => relativeTo(root, each)).join(' or ');
  const message = `There is no bot "${wanted}": no file is at ${tried}.`;
  throw new HarnessError('invalid_routine', message, { diagnostics: span && [{ span, message }] });
}
