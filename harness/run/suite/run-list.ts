import { readFileSync } from 'node:fs';
import type { Counts, RunReport } from '../../model/results.ts';
import { isFlaky } from '../../model/runs.ts';
import { HarnessError, messageOf } from '../../support/errors.ts';

/** Reports beyond this much JSON are read back from their files, so that a suite's memory does not grow with it. */
const HELD_CHARACTERS = 2 ** 20;

/** A command's reports in the order in which their runs began, whichever ended first. */
export class RunList implements Iterable<RunReport> {
  readonly counts: Counts = { pass: 0, fail: 0, error: 0, macro: 0, flaky: 0, notRun: 0, unchanged: 0 };
  private readonly slots: (RunReport | string | undefined)[] = [];
  private heldCharacters = 0;

  /** The place for a run that begins now, from 1. */
  reserve(): number {
    return this.slots.push(undefined);
  }

  /** `characters` is the length of the report's file. */
  fill(place: number, report: RunReport, characters: number): void {
    this.counts[report.result.status]++;
    if (isFlaky(report)) this.counts.flaky++;
    this.heldCharacters += characters;
    this.slots[place - 1] = this.heldCharacters > HELD_CHARACTERS ? (report.reportPath ?? report) : report;
  }

  *[Symbol.iterator](): Iterator<RunReport> {
    for (const slot of this.slots) {
      if (slot !== undefined) yield typeof slot === 'string' ? readBack(slot) : slot;
    }
  }
}

function readBack(file: string): RunReport {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new HarnessError('write_failed', `A report was lost while the command ran: ${messageOf(error)}`);
  }
}
