import type { BootReply, BootRequest } from '../../harness/model/probe.ts';
import { listen, whenSettled } from '../natives.ts';
import { Misuse } from '../predicates/evaluator.ts';
import { describe } from '../realm/console.ts';
import type { Outbox } from '../realm/outbox.ts';
import type { Realm } from '../realm/realm.ts';
import { readNow } from './guards.ts';
import type { Pacer } from './pacer.ts';
import { type Surroundings, Trackers } from './trackers.ts';

/** Frames in a row with nothing loading, after which a game is taken to have started. */
const QUIET_FRAMES = 3;
/** A small `maxFrames` is meant for the routine's own waits. */
const MIN_BUDGET = 10;

export interface BootParts extends Surroundings {
  realm: Realm;
  outbox: Outbox;
  pacer: Pacer;
}

/** Why the game is not ready yet. One that is only `advisable` does not fail the start when the frames run out. */
interface Obstacle {
  detail: string;
  advisable?: boolean;
}

/** Steps a freshly loaded document until its game is ready. */
export class Boot {
  /** Hears what happens during the start, for a `ready` such as `log` or `signal`. */
  readonly trackers: Trackers;
  private pendingRef: string | undefined;
  private quiet = 0;

  constructor(
    private readonly request: BootRequest,
    private readonly parts: BootParts,
  ) {
    this.trackers = new Trackers(parts);
    if (request.ready) this.trackers.get(request.ready);
  }

  async run(errorsBefore: number): Promise<BootReply> {
    const { realm, outbox, pacer, view } = this.parts;
    view.stateJs = this.request.state?.js;
    await this.documentLoaded();
    const refs = this.loadRefs();
    await realm.settle();
    pacer.resume();

    for (let frames = 0; ; frames++) {
      if (realm.halted) return { stop: 'leaving', frames };
      if (outbox.status.errors > errorsBefore && !this.request.excuseErrors) return { stop: 'error', frames };
      const obstacle = await this.obstacle();
      if (!obstacle) return { stop: 'ready', frames };
      if (frames >= Math.max(this.request.maxFrames, MIN_BUDGET)) {
        return { stop: obstacle.advisable ? 'ready' : 'not-ready', frames, detail: obstacle.detail };
      }
      const { begun } = realm.holds;
      await pacer.next();
      const wasLoading = realm.holds.begun > begun || !realm.holds.isEmpty || outbox.status.foreignLoads;
      this.quiet = wasLoading ? 0 : this.quiet + 1;
      await refs.retry();
    }
  }

  private async documentLoaded(): Promise<void> {
    const { realm } = this.parts;
    if (document.readyState !== 'complete') listen(window, 'pageshow', realm.holds.block("the page's load"));
    realm.askNode();
    await realm.settle();
  }

  /** A ref may await, and may need the game to have started: one that throws is tried again after the next frame. */
  private loadRefs(): { retry(): Promise<void> } {
    const { view, realm } = this.parts;
    const remaining = Object.entries(this.request.refs);
    let failed = false;
    const loadNext = (): void => {
      const [name, code] = remaining[0] ?? [];
      failed = false;
      this.pendingRef = name && `the ref "${name}" is still awaited`;
      if (name === undefined || code === undefined) return;
      const fail = (why: string): void => {
        failed = true;
        this.pendingRef = `the ref "${name}" ${why}`;
      };
      const loaded = (value: unknown): void => {
        if (value === undefined) fail('is undefined');
        else {
          view.expressions.setRef(name, value);
          remaining.shift();
          loadNext();
        }
      };
      whenSettled(view.expressions.run(code.script, {}), loaded, (error) => fail(`threw ${describe(error)}`));
    };
    loadNext();
    return { retry: async () => (failed ? realm.runTask(loadNext) : undefined) };
  }

  private async obstacle(): Promise<Obstacle | undefined> {
    const { view, aside } = this.parts;
    if (this.pendingRef) return { detail: this.pendingRef };
    aside(() => view.refresh());
    if (!this.request.ready) return aside(() => this.defaultObstacle());

    const ready = this.trackers.get(this.request.ready);
    await this.trackers.startNew();
    await ready.prepare?.();
    const { holds, detail } = aside(() => {
      this.trackers.track();
      return readNow(ready);
    });
    return holds ? undefined : { detail: `ready does not hold: ${detail}` };
  }

  private defaultObstacle(): Obstacle | undefined {
    const { view } = this.parts;
    const { state, needsState, uses } = this.request;
    // A game that never stops loading has still started; but first it must be readable.
    const loading =
      this.quiet < QUIET_FRAMES ? { detail: 'the game never stopped loading', advisable: true } : undefined;
    try {
      if (state) view.state();
      else if (view.stateIfAny() === undefined && needsState)
        return { detail: 'the game offers no state', advisable: true };
    } catch (error) {
      if (error instanceof Misuse) throw error;
      return { detail: `the state is unreadable: ${describe(error)}` };
    }
    if (loading) return loading;
    const [absent] = uses.length > 0 ? view.scene.api.absent(uses) : [];
    return absent && { detail: `there is no node "${absent.name}"`, advisable: true };
  }
}
