import type { Json, JsonObject } from '../../harness/model/json.ts';
import type { Attempt } from '../../harness/model/nodes.ts';
import type { Reading } from '../../harness/model/predicates.ts';
import type {
  BootReply,
  BootRequest,
  BoundPredicate,
  Goal,
  Guards,
  Handover,
  Mail,
  Plan,
  Progress,
  Stop,
} from '../../harness/model/probe.ts';
import { MOST_EARLY_NOTES } from '../../harness/model/probe.ts';
import type { Args } from '../../harness/model/routine.ts';
import { whenSettled } from '../natives.ts';
import type { Pilot } from '../players/pilot.ts';
import { Misuse } from '../predicates/evaluator.ts';
import { describe } from '../realm/console.ts';
import type { Outbox } from '../realm/outbox.ts';
import type { Realm } from '../realm/realm.ts';
import { Boot, type BootParts } from './boot.ts';
import type { GameView } from './game-view.ts';
import { pursue } from './goals.ts';
import { readNow } from './guards.ts';
import { Judge, newRecord, type RunRecord } from './judge.ts';
import { Pacer } from './pacer.ts';
import { toPlain } from './plain.ts';
import type { Screen } from './screen.ts';
import type { Trackers } from './trackers.ts';

const NO_PLAN: Plan = { predicates: [], watch: [], args: {}, excuseErrors: false };

type StampedNote = Mail['notes'][number];

/** What a document passes on to the next. */
interface HandedRun {
  record: RunRecord;
  vars: JsonObject;
  hasBegun: boolean;
}

/** The frame loop of the top page: it lets frames pass, and judges each, until Node is needed. */
export class Runner {
  judge: Judge;
  interrupted = false;
  booted = false;
  /** The bot that was last started in this document. */
  pilot: Pilot | undefined;
  private readonly parts: BootParts;
  private boot: Boot | undefined;
  private hasInherited = false;
  private earlyNotes: StampedNote[] | undefined = [];
  /** Of earlier documents, so they count for the run but not for this one's `ready`. */
  private missedNotes: StampedNote[] = [];
  private scriptEnd: Stop | undefined = { why: 'reached', value: null };

  constructor(
    private readonly realm: Realm,
    private readonly outbox: Outbox,
    private readonly view: GameView,
    screen: Screen,
  ) {
    const newErrors = (): number => outbox.status.errors - this.judge.record.errorsBefore;
    const pacer = new Pacer(realm, outbox);
    this.parts = { realm, outbox, view, screen, pacer, newErrors, aside: (look) => realm.aside(look) };
    this.judge = new Judge(newRecord(NO_PLAN, 0), this.parts);
    outbox.onNote = (note) => {
      if (this.earlyNotes && this.earlyNotes.length < MOST_EARLY_NOTES) this.earlyNotes.push(note);
      tell(this.judge.trackers, note);
      if (this.boot) tell(this.boot.trackers, note);
    };
  }

  /** Node is talking to a document that is going, or to a new one that it has not started yet. */
  get isBetweenDocuments(): boolean {
    return this.realm.halted || !this.booted;
  }

  /** Whether any run has begun since the game's start, in this document or an earlier one. */
  private get hasBegun(): boolean {
    return this.earlyNotes === undefined;
  }

  handover(): Handover | undefined {
    const run: HandedRun = {
      record: this.judge.record,
      vars: toPlain(this.view.vars) as JsonObject,
      hasBegun: this.hasBegun,
    };
    return {
      time: this.realm.clock.time,
      frame: this.outbox.frame,
      // A page may send the game on to another before it has booted.
      run: this.booted || this.hasInherited ? (run as unknown as Json) : null,
    };
  }

  async start(request: BootRequest): Promise<BootReply> {
    // Still the same document: the navigation came to nothing, as that to a download does.
    this.realm.halted = false;
    if (this.booted) return { stop: 'ready', frames: 0 };

    this.missedNotes = request.missed ?? [];
    if (request.handover) this.takeOver(request.handover);
    this.boot = new Boot(request, this.parts);
    for (const note of this.earlyNotes ?? []) tell(this.boot.trackers, note);
    const reply = await this.boot.run(this.judge.record.errorsBefore).catch((error): BootReply => {
      if (error instanceof Misuse) return { stop: 'misused', frames: 0, detail: error.message };
      throw error;
    });
    this.boot = undefined;
    this.booted = reply.stop !== 'leaving';
    return reply;
  }

  async begin(plan: Plan): Promise<Json> {
    this.judge = new Judge(newRecord(plan, this.hasBegun ? this.outbox.status.errors : 0), this.parts);
    await this.judge.trackers.startNew();
    this.catchUp();
    return this.realm.aside(() => {
      this.judge.observe();
      return this.view.snapshot();
    });
  }

  arm(guards: Guards): Promise<Progress> {
    return this.reporting(async () => {
      this.judge.arm(guards);
      await this.judge.trackers.startNew();
      await this.judge.prepare();
      return this.realm.aside(() => {
        this.judge.innermost?.judgeUntil(this.view.frame);
        return this.judge.judgeFail() ?? { why: 'reached' };
      });
    });
  }

  rest(): Promise<Progress> {
    return this.reporting(async () => (await this.comeToRest()) ?? { why: 'reached' });
  }

  advance(goal: Goal, lastFrame: number): Promise<Progress> {
    const { realm, outbox, judge, view } = this;
    const { pacer } = this.parts;
    return this.reporting(async () => {
      const pursuit = pursue(goal, judge, view, () => this.scriptEnd, this.pilot);
      await judge.trackers.startNew();
      // Input that came just before belongs to the next frame, unless the goal may be reached without one.
      let unsettled = goal.kind === 'frames' && outbox.frame < lastFrame;
      let stop = unsettled ? undefined : await this.comeToRest();
      pacer.resume();
      while (!stop) {
        if (pursuit.prepare) await pursuit.prepare();
        const standing = realm.aside(pursuit.check);
        if (typeof standing !== 'function') return standing;
        if (outbox.frame >= lastFrame) return { why: 'last-frame', detail: realm.aside(standing) };
        if (this.interrupted) return { why: 'interrupted' };

        outbox.frame++;
        if (unsettled) {
          outbox.restamp();
          await realm.settle();
        }
        unsettled = false;
        await pacer.next();
        realm.aside(() => view.refresh());
        const preparing = realm.halted ? undefined : judge.prepare();
        if (preparing) await preparing;
        stop = this.errorStop();
        // The frame on which the game throws is not judged, but it is the one that `watch` is wanted for.
        if (stop) realm.aside(() => judge.observe());
        else stop = realm.aside(() => judge.judgeFrame()) ?? this.leavingStop();
      }
      return stop;
    });
  }

  async read(predicate: BoundPredicate): Promise<Reading & { misused?: boolean }> {
    try {
      const evaluator = this.judge.trackers.get(predicate);
      await this.judge.trackers.startNew();
      await evaluator.prepare?.();
      return this.realm.aside(() => readNow(evaluator));
    } catch (error) {
      if (error instanceof Misuse) return { holds: null, detail: error.message, misused: true };
      throw error;
    }
  }

  startScript(script: string, args: Args, keepAs?: string): void {
    const { view } = this;
    this.scriptEnd = undefined;
    const threw = (error: unknown): void => {
      this.scriptEnd = { why: 'script-threw', detail: describe(error) };
    };
    const ended = (result: unknown): void => {
      if (keepAs === undefined) this.scriptEnd = { why: 'reached', value: toPlain(result, { most: 10_000 }) };
      else if (result === undefined) threw('it is undefined, so there is nothing to remember');
      else {
        // A copy, or it would change along with the game.
        const value = view.copy(result);
        view.vars[keepAs] = typeof result === 'number' ? result : value;
        this.scriptEnd = { why: 'reached', value };
      }
    };
    const running = async (): Promise<void> => ended(await view.expressions.run(script, args));
    whenSettled(running(), () => {}, threw);
  }

  startCommand(attempt: Attempt | Promise<Attempt>): Attempt | null {
    if (!('then' in attempt)) return attempt;
    this.scriptEnd = undefined;
    // A rejection stays unhandled, and so is the game's error.
    void attempt.then(
      (value) => {
        this.scriptEnd = { why: 'reached', value };
      },
      (error) => {
        this.scriptEnd = { why: 'script-threw', detail: `the game threw ${describe(error)}` };
        throw error;
      },
    );
    return null;
  }

  /** The game may have changed with no frame passing, by input or by a script. */
  private async comeToRest(): Promise<Stop | undefined> {
    const { realm, judge } = this;
    await realm.settle();
    realm.aside(() => this.view.refresh());
    if (!realm.halted) await judge.prepare();
    return this.errorStop() ?? realm.aside(() => judge.judgeFail()) ?? this.leavingStop();
  }

  private errorStop(): Stop | undefined {
    return this.parts.newErrors() > 0 && !this.judge.record.plan.excuseErrors ? { why: 'error' } : undefined;
  }

  private leavingStop(): Stop | undefined {
    if (!this.realm.halted) return undefined;
    // Again, now that the frame has been judged.
    this.outbox.send({ handover: this.handover() });
    return { why: 'leaving' };
  }

  private async reporting(work: () => Promise<Stop>): Promise<Progress> {
    this.interrupted = false;
    try {
      return { ...(await work()), frame: this.outbox.frame };
    } catch (error) {
      if (error instanceof Misuse) return { why: 'misused', detail: error.message, frame: this.outbox.frame };
      throw error;
    }
  }

  private takeOver({ frame, run, time }: Handover): void {
    this.outbox.frame = frame;
    this.realm.clock.moveTo(time);
    if (run === null) return;
    const { record, vars, hasBegun } = run as unknown as HandedRun;
    this.hasInherited = true;
    this.view.vars = vars;
    this.judge = new Judge(record, this.parts);
    if (hasBegun) this.catchUp();
  }

  private catchUp(): void {
    const { frame } = this.outbox;
    // A document does not know the frame until it has been given the run.
    for (const note of [...this.missedNotes.splice(0), ...(this.earlyNotes ?? [])])
      tell(this.judge.trackers, { ...note, frame });
    this.earlyNotes = undefined;
  }
}

function tell(trackers: Trackers, note: StampedNote): void {
  if (note.type === 'log') trackers.hearLog(note.text);
  if (note.type === 'event') trackers.hear({ ...note.event, frame: note.frame, time: note.time });
}
