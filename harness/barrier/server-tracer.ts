import { setTimeout as sleep } from 'node:timers/promises';
import type { ReceivedFile, ServedCode } from '../model/stage.ts';
import { HarnessError } from '../support/errors.ts';
import { describeToolError } from '../support/tool-errors.ts';
import { someOf } from '../support/words.ts';
import type { Tracer, Venue } from './barrier.ts';
import type { Ledger } from './ledger.ts';
import { PageLoad } from './page-load.ts';
import { isScript } from './source-maps.ts';
import { isSource } from './sources.ts';
import { UrlFiles } from './url-files.ts';
import { isViteSetting } from './vite.ts';

const SYNC_MS = 5000;
const FIRST_PAUSE_MS = 25;

/** Traces a game that someone else's server serves, which may need a moment to catch up with an edit. */
export class ServerTracer implements Tracer {
  private readonly files: UrlFiles;
  private load: PageLoad;
  private giveUpAt?: number;
  private pauseMs = FIRST_PAUSE_MS;

  constructor(
    private readonly ledger: Ledger,
    cwd: string,
    private readonly venue: Venue,
  ) {
    const expected = ledger.expected.map(({ file }) => file);
    this.files = new UrlFiles(ledger.root, cwd, expected);
    if (venue.url) this.files.page = new URL(venue.url);
    this.load = new PageLoad(ledger, this.files, venue.startedAt);
  }

  readonly received = (file: ReceivedFile): void => this.load.receive(file);

  settle(): Promise<void> {
    return this.load.settle();
  }

  fault(): HarnessError | undefined {
    const { errors, fault, busy } = this.load;
    if (fault) return fault;
    if (errors[0]) {
      return new HarnessError('load_failed', `The server could not make the game: ${describeToolError(errors[0])}`, {
        errors,
      });
    }
    const outdated = [...this.ledger.names('outdated'), ...busy];
    if (outdated.length === 0) return undefined;
    const waited = this.giveUpAt ? `, still after ${SYNC_MS / 1000} s` : '';
    return new HarnessError(
      'sync_timeout',
      `What ${this.files.page?.origin} serves is not what is on disk${waited}: ${someOf(outdated)}. Restart the server, and check that it watches and serves this project.`,
    );
  }

  async retry(): Promise<boolean> {
    this.giveUpAt ??= Date.now() + SYNC_MS;
    if (this.fault()?.code !== 'sync_timeout' || Date.now() >= this.giveUpAt) return false;
    await sleep(Math.min(this.pauseMs, this.giveUpAt - Date.now()));
    this.pauseMs *= 2;
    this.load.abandon();
    this.load = new PageLoad(this.ledger, this.files, this.venue.startedAt);
    this.ledger.restart();
    return true;
  }

  mayBeInside(file: string): boolean {
    const { opaque, bundled, pageUntraced, fromVite } = this.load;
    if (fromVite && isViteSetting(file)) return true;
    return isSource(file) && (opaque || (!isScript(file) && (bundled || pageUntraced)));
  }

  async served(address: string): Promise<ServedCode | undefined> {
    const code = await this.load.codeAt(new URL(address));
    return code && { ...code, fileOf: (url) => this.files.candidates(url)[0] };
  }
}
