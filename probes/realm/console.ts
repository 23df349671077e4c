import type { LogLevel } from '../../harness/model/journal.ts';
import { stringify } from '../natives.ts';
import { wrap } from '../patch.ts';
import { toPlain } from '../run/plain.ts';
import type { Realm } from './realm.ts';

const MAX_LINE_CHARS = 2000;
const LEVELS = {
  debug: 'debug',
  trace: 'debug',
  log: 'info',
  info: 'info',
  dir: 'info',
  table: 'info',
  group: 'info',
  groupCollapsed: 'info',
  warn: 'warn',
  error: 'error',
} as const;

let lastLoggedStack: string | undefined;

/** An engine that catches an error may log it and then report it too. That is one error. */
export function wasJustLogged(error: unknown): boolean {
  const stack = lastLoggedStack;
  lastLoggedStack = undefined;
  return stack !== undefined && error instanceof Error && error.stack === stack;
}

export function describe(value: unknown): string {
  try {
    if (value instanceof Error) return `${value.name}: ${value.message}`;
    return typeof value === 'object' && value !== null ? stringify(toPlain(value, { most: 100 })) : String(value);
  } catch {
    return '[object]';
  }
}

/** One line from a console call's arguments, with `%s` and its kin filled in. */
function format([first, ...rest]: unknown[]): string {
  const fill = (mark: string): string => {
    if (rest.length === 0) return mark;
    const value = rest.shift();
    return mark === '%c' ? '' : describe(value);
  };
  const start = typeof first === 'string' ? first.replace(/%[sdifoOc]/g, fill) : describe(first);
  return [start, ...rest.map(describe)].join(' ').slice(0, MAX_LINE_CHARS);
}

/** Takes the console's lines. They reach the real console only when someone may look: a flood there is slow. */
export function watchConsole(realm: Realm): void {
  const log = (level: LogLevel, args: unknown[]): void => {
    const text = realm.aside(() => format(args));
    realm.uplink.post({ type: 'log', level, text });
    if (level !== 'error') return;
    const { stack } = args.find((arg) => arg instanceof Error) ?? new Error();
    lastLoggedStack = stack;
    realm.uplink.post({ type: 'error', kind: 'console', message: text, stack: String(stack) });
    realm.askNode();
  };

  for (const method of Object.keys(LEVELS) as (keyof typeof LEVELS)[]) {
    wrap(console, method, (real, _, args) => {
      log(LEVELS[method], args);
      if (realm.config.watched) real();
    });
  }
  wrap(console, 'assert', (real, _, [condition, ...args]) => {
    if (!condition) log('error', ['Assertion failed:', ...args]);
    if (realm.config.watched) real();
  });
}
