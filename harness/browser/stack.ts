import type { StackFrame } from '../model/source.ts';
import type { Protocol } from './cdp.ts';

const MOST_FRAMES = 12;
const FRAME = /^\s*at (?:async )?(?:(.*?) \()?([a-z][a-z+.-]*:.*?):(\d+):(\d+)\)?$/gm;

/** The frames of a V8 stack that are in files. The probe's own code, and users' expressions, are in none. */
export function parseStack(stack: string): StackFrame[] {
  return [...stack.matchAll(FRAME)].slice(0, MOST_FRAMES).map(([, name, url = '', line, column]) => ({
    url,
    line: Number(line),
    column: Number(column),
    function: name,
  }));
}

export interface Thrown {
  kind: 'uncaught' | 'rejection';
  message: string;
  stack: StackFrame[];
}

export function describeThrown(details: Protocol.Runtime.ExceptionDetails): Thrown {
  const { exception, text, url, lineNumber, columnNumber } = details;
  const fields = exception?.subtype === 'error' ? undefined : exception?.preview?.properties;
  const description = fields
    ? `${exception?.className} {${fields.map(({ name, value }) => `${name}: ${value}`).join(', ')}}`
    : (exception?.description ?? (exception ? String(exception.value) : text.replace(/^Uncaught /, '')));
  const stack = parseStack(description);
  // A syntax error has no stack, and nor has a thrown string.
  if (stack.length === 0 && url) stack.push({ url, line: lineNumber + 1, column: columnNumber + 1 });
  return {
    kind: text.includes('(in promise)') ? 'rejection' : 'uncaught',
    message: description.split(/\n\s+at /)[0] ?? '',
    stack,
  };
}
