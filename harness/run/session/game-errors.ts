import type { GameError } from '../../model/journal.ts';
import { shorten } from '../../support/words.ts';

const KINDS: Record<GameError['kind'], string> = {
  uncaught: 'Uncaught ',
  rejection: 'Unhandled rejection: ',
  console: 'console.error: ',
  load: '',
  crash: '',
};

/** The least that `ignoreErrors` needs to let this error pass, and not much else. */
function patternFor({ kind, message, url }: GameError): string {
  const route = kind === 'load' && url ? new URL(url).pathname.slice(1) : '';
  // A packaged game's URLs start with a temporary folder, which its messages leave out.
  const file = message.includes(route) ? route : route.replace(/.*\//, '');
  const text = file || (message.split('\n')[0] ?? '').slice(0, 60);
  // Text between slashes would be read as a regular expression.
  return text.startsWith('/') ? text.slice(1) : text;
}

export function describeError(error: GameError, afterStart: boolean): string {
  const { kind, message, source } = error;
  const place = source ? ` at ${source.file}:${source.line}` : '';
  const when = afterStart ? '' : ', during the start';
  const allow = `ignoreErrors: [${JSON.stringify(patternFor(error))}]`;
  return `${KINDS[kind]}${shorten(message, 300)}${place}${when}\nIf that is expected, allow it with: ${allow}`;
}
