import path from 'node:path';
import type { BarrierReport } from '../model/results.ts';
import type { SourceLocation, StackFrame } from '../model/source.ts';
import type { ReceivedFile, ServedCode, Stage } from '../model/stage.ts';
import { asHarnessError, HarnessError } from '../support/errors.ts';
import { sha256 } from '../support/files.ts';
import { someOf } from '../support/words.ts';
import type { Ledger } from './ledger.ts';
import { locateIn, unlocated } from './locate.ts';

/** The barrier's second stage, which depends on who serves the game: follows what arrives back to the disk. */
export interface Tracer {
  readonly received?: (file: ReceivedFile) => void;
  /** Enters all that has arrived in the ledger. */
  settle(): Promise<void>;
  /** Why what has arrived cannot be judged. */
  fault(): HarnessError | undefined;
  /** Gets ready for another load, if one could cure the fault. */
  retry?(): Promise<boolean>;
  /** Whether a file could have reached the game without leaving a trace. */
  mayBeInside(file: string): boolean;
  served(url: string): Promise<ServedCode | undefined>;
}

/** For a game whose files are not the project's, such as a packaged app. */
export const NO_TRACER: Tracer = {
  settle: async () => {},
  fault: () => undefined,
  mayBeInside: () => true,
  served: async () => undefined,
};

/** Where a game is served from. */
export interface Venue {
  url?: string;
  /** When the harness started its dev server. */
  startedAt?: number;
  detour?: Stage['detour'];
  /** Why its server is gone. */
  failure?(): Promise<HarnessError | undefined>;
  close?(): Promise<void>;
}

export class Barrier implements Stage {
  readonly url?: string;
  readonly received?: (file: ReceivedFile) => void;
  readonly detour?: Stage['detour'];
  private included: Promise<unknown> = Promise.resolve();
  private unreadable?: HarnessError;
  private serverFailure?: HarnessError;

  constructor(
    private readonly ledger: Ledger,
    private readonly tracer: Tracer,
    private readonly venue: Venue,
  ) {
    this.url = venue.url;
    this.detour = venue.detour;
    this.received = tracer.received;
  }

  async inSync(): Promise<boolean> {
    await this.tracer.settle();
    const failure = await this.venue.failure?.();
    if (failure) throw failure;
    const fault = this.tracer.fault();
    if (!fault) return true;
    if (await this.tracer.retry?.()) return false;
    throw fault;
  }

  include(file: string, bytes: Uint8Array): void {
    const recorded = this.ledger.recordRead(path.resolve(file), sha256(bytes)).catch((error) => {
      this.unreadable = asHarnessError(error);
    });
    this.included = Promise.all([this.included, recorded]);
  }

  served(url: string): Promise<ServedCode | undefined> {
    return this.tracer.served(url).catch(() => undefined);
  }

  async locate(frame: StackFrame): Promise<SourceLocation> {
    const code = await this.served(frame.url);
    return code ? locateIn(code, frame, this.ledger.root).catch(() => unlocated(frame)) : unlocated(frame);
  }

  async report(): Promise<BarrierReport> {
    await Promise.all([this.included, this.tracer.settle()]);
    this.serverFailure = await this.venue.failure?.();
    return this.ledger.report((file) => this.tracer.mayBeInside(file));
  }

  confirm({ changedDuringRun }: BarrierReport): void {
    if (changedDuringRun.length > 0) {
      throw new HarnessError(
        'changed_during_run',
        `Written during the run: ${someOf(changedDuringRun)}. The verdict would not be about the files on disk, so run it again.`,
      );
    }
    const fault = this.unreadable ?? this.serverFailure ?? this.tracer.fault();
    if (fault) throw fault;
  }

  async close(): Promise<void> {
    await this.venue.close?.();
  }
}
