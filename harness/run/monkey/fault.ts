import type { FaultKind } from '../../model/monkey.ts';
import type { Predicate } from '../../model/predicates.ts';
import type { RunReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { describePredicate } from '../../predicates/describe.ts';
import { NON_FINITE } from '../../steps/monkey/play.ts';
import { SOFT_LOCK } from '../../steps/monkey/soft-lock.ts';

export interface Fault {
  kind: FaultKind;
  /** Two runs show the same fault when these are equal. */
  signature: string;
  /** The `fail` with which a routine looks out for it. */
  guard?: Predicate;
}

/** Errors fail any run. Saying so makes the routine a test, and not a macro, once the fault has been mended. */
const ANY_ERROR: Predicate = { kind: 'newErrors', min: 1 };

/** The fault that ended a run, if it is of a kind that a monkey looks for. */
export function faultOf({ result }: RunReport, routine: Routine): Fault | undefined {
  const { kind, detail, source } = result.outcome;
  if (kind === 'game-error') {
    const [message = ''] = detail.split('\n');
    // The same line may put other values in its message.
    const signature = source ? `${source.file}:${source.line}` : message.replace(/\d+/g, '#');
    return { kind: 'error', signature, guard: ANY_ERROR };
  }
  // An endless loop is caught on any of its lines.
  if (kind === 'hang') return { kind: 'hang', signature: `hang ${source ? 'in a script' : ''}`, guard: ANY_ERROR };
  if (kind === 'step')
    return detail.includes(`: ${SOFT_LOCK}: `) ? { kind: 'soft-lock', signature: SOFT_LOCK } : undefined;

  const guard = [NON_FINITE, ...routine.fail.map(({ predicate }) => predicate)].find((predicate) => {
    const label = `fail ${describePredicate(predicate)}`;
    return detail.startsWith(`${label}: `) || detail.startsWith(`${label} holds before`);
  });
  if (!guard) return undefined;
  return { kind: guard.kind === 'nonFinite' ? 'non-finite' : 'fail', signature: describePredicate(guard), guard };
}
