import type { SourceLocation, StackFrame } from '../../model/source.ts';

/** The game has shown no sign of life for this long. */
export class Hung extends Error {
  constructor(readonly ms: number) {
    super(`no progress for ${ms} ms`);
  }
}

/** Where a game was stuck. Its stack is empty if no script was running, and missing if that is not known. */
export interface Hang {
  frame: number;
  stack?: StackFrame[];
  source?: SourceLocation;
}

/** The probe's own code has no address. */
export const isNamed = ({ url }: StackFrame): boolean => url !== '';

export function whereStuck({ stack, source }: Hang): string {
  if (!stack) return 'in a script that did not hang there when it was played again';
  if (!source && stack.length > 0) return "stuck in a script with no file, such as one of the routine's expressions";
  if (!source) return 'and no script of the game is running';
  const calls = stack.filter(isNamed).map((each) => each.function ?? '(anonymous)');
  return `stuck in ${calls.slice(0, 4).join(' ← ')} at ${source.file}:${source.line}`;
}
