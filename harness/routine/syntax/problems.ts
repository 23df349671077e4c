import type { ErrorCode } from '../../model/results.ts';
import type { Diagnostic } from '../../model/source.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted, shorten } from '../../support/words.ts';
import { type Origin, spanOf } from './tree.ts';

const MOST_SHOWN = 50;
/** A file with more is read no further. */
const MOST_COUNTED = 1000;

interface Problem {
  at: Origin;
  message: string;
  fix?: string;
}

function diagnose({ at, message, fix }: Problem): Diagnostic {
  if (typeof at === 'string') return { message: at ? `${at}: ${message}` : message, fix };
  const span = spanOf(at);
  return { span, message, fix, codeFrame: span && at.source.codeFrame(span) };
}

function print({ span, message, fix, codeFrame }: Diagnostic): string {
  const place = span ? `${span.file}:${span.line}:${span.column}: ` : '';
  return [`${place}${message}${fix ? ` ${fix}` : ''}`, codeFrame].filter(Boolean).join('\n');
}

function inFileOrder({ span: a }: Diagnostic, { span: b }: Diagnostic): number {
  return a && b ? a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column : 0;
}

/** Collects everything that is wrong with a routine, so that it can be told at once. */
export class Problems {
  readonly #shown: Problem[] = [];
  /** Cases and aliases read one place many times. */
  readonly #seen = new Set<Origin>();

  constructor(readonly code: ErrorCode = 'invalid_routine') {}

  add(at: Origin, message: string, fix?: string): undefined {
    const problem = { at, message: shorten(message, 400), fix };
    const isRepeat = this.#shown.some((other) => other.at === at && other.message === problem.message);
    if (!isRepeat && this.#shown.length < MOST_SHOWN) this.#shown.push(problem);
    if (this.#seen.add(at).size > MOST_COUNTED) this.throwIfAny();
  }

  include(other: Problems): void {
    for (const { at, message, fix } of other.#shown) this.add(at, message, fix);
    for (const at of other.#seen) this.#seen.add(at);
  }

  /** Past a limit, nothing more is read. */
  limit(at: Origin, message: string): never {
    const diagnostic = diagnose({ at, message });
    throw new HarnessError('limit', print(diagnostic), { diagnostics: [diagnostic] });
  }

  throwIfAny(): void {
    if (this.#shown.length === 0) return;
    const diagnostics = this.#shown.map(diagnose).sort(inFileOrder);
    const paragraphs = diagnostics.map(print);
    const hidden = this.#seen.size - new Set(this.#shown.map(({ at }) => at)).size;
    if (hidden > 0)
      paragraphs.push(`…and ${this.#seen.size > MOST_COUNTED ? 'at least ' : ''}${counted(hidden, 'more problem')}.`);
    throw new HarnessError(this.code, paragraphs.join('\n\n'), { diagnostics });
  }
}
