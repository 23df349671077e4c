import type { ErrorCode, ErrorDetails } from '../model/results.ts';
import { messageOf } from '../model/thrown.ts';

/** A reason why something could not be judged. Its message is for users: the place, the cause and the fix. */
export class HarnessError extends Error {
  override readonly name = 'HarnessError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

export { messageOf };

/** A game that did not start, with no file or line to blame. */
export function loadFailed(message: string): HarnessError {
  return new HarnessError('load_failed', message, { errors: [{ message }] });
}

export function writeFailed(file: string, cause: unknown): HarnessError {
  return new HarnessError('write_failed', `Could not write ${file}: ${messageOf(cause)}`);
}

export function runCancelled(): HarnessError {
  return new HarnessError('cancelled', 'The run was cancelled.');
}

/** Anything that is not already a HarnessError is a fault of ours. */
export function asHarnessError(error: unknown): HarnessError {
  return error instanceof HarnessError ? error : new HarnessError('internal', messageOf(error));
}
