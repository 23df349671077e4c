import path from 'node:path';
import type { Expectation, Screenshot, StepRecord, VisualCheck } from '../../model/results.ts';
import type { Step } from '../../model/routine.ts';
import { describeStep } from '../../steps/describe.ts';
import { findStep } from '../../steps/index.ts';
import { fileSafe, writeWhole } from '../../support/files.ts';

/** A long run's report has its first steps and its last, where it ended. */
const MOST_STEPS = 1000;

/** What a run collects for its report as it goes. */
export class Evidence {
  readonly steps: StepRecord[] = [];
  readonly expectations: Expectation[] = [];
  readonly screenshots: Screenshot[] = [];
  readonly visual: VisualCheck[] = [];
  /** What the verdict has to mention even when it is a pass. */
  readonly caveats = new Set<string>();
  /** What the steps that bring their own verdict said. */
  readonly verdicts: string[] = [];
  stepsLeftOut = 0;
  /** How many steps that judge something were played, not skipped. */
  checkSteps = 0;
  /** How many `fail` predicates never held, and how many waits for `until` were met. */
  guards = 0;
  renderer: string | undefined;
  /** The whole screen, if the latest step pictured it. When that was the last frame, it need not be taken again. */
  screen: { frame: number; png: Uint8Array } | undefined;
  private readonly running: StepRecord[] = [];
  private readonly fileNames = new Map<string, number>();
  private readonly filmFrames: number[];

  constructor(
    private readonly folder: string,
    filmstrip: number[] = [],
  ) {
    this.filmFrames = filmstrip.toSorted((a, b) => a - b);
  }

  get currentStep(): StepRecord | undefined {
    return this.running.at(-1);
  }

  /** It counts as failed until it has ended well. */
  beginStep(step: Step, depth: number, frame: number): StepRecord {
    const { type, why, span } = step;
    const record: StepRecord = {
      type,
      label: describeStep(step),
      depth,
      startFrame: frame,
      endFrame: frame,
      status: 'failed',
      why,
      span,
    };
    this.screen = undefined;
    this.running.push(record);
    if (this.steps.push(record) > MOST_STEPS) {
      this.steps.splice(MOST_STEPS / 2, 1);
      this.stepsLeftOut++;
    }
    return record;
  }

  endStep(record: StepRecord, frame: number): void {
    record.endFrame = frame;
    this.running.pop();
    if (record.status === 'done' && findStep(record.type)?.role === 'check') this.checkSteps++;
  }

  note(detail: string): void {
    if (this.currentStep) this.currentStep.detail = detail;
  }

  /** With a `frame`, it is listed among the run's screenshots. A name that is used again gets a file of its own. */
  async savePicture(name: string, png: Uint8Array, frame?: number): Promise<string> {
    const stem = fileSafe(name);
    const uses = (this.fileNames.get(stem) ?? 0) + 1;
    this.fileNames.set(stem, uses);
    const file = path.join(this.folder, uses === 1 ? `${stem}.png` : `${stem}.${uses}.png`);
    await writeWhole(file, png);
    if (frame !== undefined) this.screenshots.push({ name, frame, path: file });
    return file;
  }

  nextFilmFrame(): number {
    return this.filmFrames[0] ?? Number.POSITIVE_INFINITY;
  }

  async film(frame: number, png: Uint8Array): Promise<void> {
    while (this.nextFilmFrame() <= frame) this.filmFrames.shift();
    await this.savePicture(`film-${frame}`, png, frame);
  }
}
