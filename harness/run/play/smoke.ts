import { readFile } from 'node:fs/promises';
import { loneCanvas } from '../../browser/witness.ts';
import type { RunReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { counted } from '../../support/words.ts';
import { blankColour } from '../../visual/picture.ts';
import type { Rig } from '../rig.ts';
import { Session } from '../session/session.ts';
import type { FreshOptions } from './play-fresh.ts';
import { playRoutine } from './play-routine.ts';
import { overrule } from './verdict.ts';

/** Plays a routine that checks nothing, and judges what any game owes: shaders that link, and something to see. */
export async function runSmoke(rig: Rig, routine: Routine, options: FreshOptions): Promise<RunReport> {
  const session = new Session(rig, routine, options);
  try {
    const report = await playRoutine(session, routine, options);
    const { ok, outcome, screenshots } = report.result;
    const last = screenshots.at(-1);
    if (!ok || !last) return report;

    const { frame } = outcome;
    const [shaderFault] = (await session.live.page.call('summary')).shaderFaults;
    if (shaderFault !== undefined)
      return overrule(report, { kind: 'game-error', frame, detail: `A shader did not link: ${shaderFault}` });
    const colour = blankColour(await readFile(last.path), await loneCanvas(session.live.page.tab.cdp));
    if (colour)
      return overrule(report, { kind: 'visual', frame, detail: `The last frame is blank: every pixel is ${colour}.` });
    return overrule(report, {
      kind: 'checks',
      frame,
      detail: `${counted(frame, 'frame')} with no error, and a picture at the end`,
    });
  } finally {
    await session.close();
  }
}
