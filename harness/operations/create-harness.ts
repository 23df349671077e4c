import type { SuiteReport } from '../model/results.ts';
import { Rig, type RigOptions } from '../run/rig.ts';
import { HarnessError } from '../support/errors.ts';
import type { AuditOptions } from './audit.ts';
import type { MonkeyOptions } from './monkey.ts';
import { audit, monkey, run, smoke, tree, verifyPackaged } from './on-demand.ts';
import type { RunOptions } from './run.ts';
import type { SmokeOptions } from './smoke.ts';
import type { Tree, TreeOptions } from './tree.ts';
import type { VerifyPackagedOptions } from './verify-packaged.ts';

export interface HarnessOptions extends RigOptions {
  /** The working folder of every call that does not give its own. */
  cwd?: string;
}

/** The browser is chosen once, for all calls. */
type Call<Options> = Omit<Options, keyof RigOptions>;

/** The operations that need a browser, sharing one. Every run still starts clean. */
export interface Harness {
  run(options?: Call<RunOptions>): Promise<SuiteReport>;
  audit(options?: Call<AuditOptions>): Promise<SuiteReport>;
  smoke(options?: Call<SmokeOptions>): Promise<SuiteReport>;
  monkey(options?: Call<MonkeyOptions>): Promise<SuiteReport>;
  tree(options?: Call<TreeOptions>): Promise<Tree>;
  verifyPackaged(options: Call<VerifyPackagedOptions>): Promise<SuiteReport>;
  /** Ends the browser and the dev servers. Until then they keep the process alive. */
  close(): Promise<void>;
}

/** Keeps the browser and any dev server running between calls. Nothing starts before the first. */
export function createHarness(defaults: HarnessOptions = {}): Harness {
  const rig = new Rig(defaults);
  let isClosed = false;

  function warm<Options, Answer>(operation: (options: Options) => Promise<Answer>) {
    return async (options?: Call<Options>): Promise<Answer> => {
      if (isClosed) throw new HarnessError('usage', 'This harness has been closed.');
      return operation({ ...defaults, ...options, rig } as Options);
    };
  }

  return {
    run: warm(run),
    audit: warm(audit),
    smoke: warm(smoke),
    monkey: warm(monkey),
    tree: warm(tree),
    verifyPackaged: warm(verifyPackaged),
    close() {
      isClosed = true;
      return rig.close();
    },
  };
}
