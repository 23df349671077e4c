import path from 'node:path';
import { FORMAT_VERSION, type RunReport } from '../model/results.ts';
import { inlineRoutine, projectRoot } from '../routine/index.ts';
import { runRoutine } from '../run/play/run-routine.ts';
import { Rig } from '../run/rig.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { messageOf } from '../support/errors.ts';
import { ownedTempDir } from '../support/process.ts';
import { counted } from '../support/words.ts';
import { check } from './check.ts';
import { tryBrowser } from './doctor/browser.ts';
import type { Finding } from './doctor/finding.ts';

export interface DoctorOptions {
  cwd?: string;
  browser?: string;
  /** The game to try, in place of the project's. */
  game?: string;
  signal?: AbortSignal;
}

export interface DoctorReport {
  formatVersion: typeof FORMAT_VERSION;
  ok: boolean;
  findings: Finding[];
}

const FRAMES = 30;

async function tryRoutines(cwd: string): Promise<Finding> {
  const part = 'routines';
  try {
    const { ok, routines, message = '' } = await check({ cwd, hashes: false });
    if (!ok)
      return { part, status: 'failed', detail: `${message.split('\n')[0]} \`harness check\` shows all problems.` };
    if (routines.length > 0)
      return { part, status: 'ok', detail: `${counted(routines.length, 'routine')} and the settings are valid.` };
    return { part, status: 'skipped', detail: 'There are none. `harness init` writes a first one.' };
  } catch (error) {
    return { part, status: 'failed', detail: messageOf(error) };
  }
}

async function tryGame(play: () => Promise<RunReport>): Promise<Finding> {
  const part = 'game';
  try {
    const { result, message, startupMs } = await play();
    if (!result.ok) return { part, status: 'failed', detail: message ?? result.outcome.detail };
    const state =
      result.game.snapshot === null
        ? 'It offers no $state; the `state` setting can name one.'
        : 'Its $state can be read.';
    const leaks = result.determinism.leaks.map(({ kind }) => kind);
    const exactness = leaks.length > 0 ? ` Runs may differ, because of: ${[...new Set(leaks)].join(', ')}.` : '';
    return {
      part,
      status: 'ok',
      detail: `It started in ${startupMs} ms and played ${FRAMES} frames. ${state}${exactness}`,
    };
  } catch (error) {
    return { part, status: 'failed', detail: messageOf(error).split('\n')[0] ?? '' };
  }
}

/** Reports on the routines, the browser, WebGL, the game and each coding agent's wiring, by trying them. */
export async function doctor({
  cwd = process.cwd(),
  browser,
  game,
  signal,
}: DoctorOptions = {}): Promise<DoctorReport> {
  const rig = new Rig({ browser });
  const scratch = await ownedTempDir('doctor');
  const play = async (folder: string, overrides?: object): Promise<RunReport> => {
    const routine = await inlineRoutine({
      cwd: folder,
      name: 'doctor',
      body: { until: { frames: FRAMES } },
      overrides,
    });
    return runRoutine(rig, routine, {
      outDir: outputFolder(routine.root, folder),
      runDir: path.join(scratch.path, 'run'),
      signal,
    });
  };
  const findings = [await tryRoutines(cwd)];
  try {
    const [ofBrowser, ofWebgl] = await tryBrowser({ browser }, scratch.path, play);
    const untried: Finding = { part: 'game', status: 'skipped', detail: 'It needs the browser.' };
    findings.push(ofBrowser, ofWebgl, ofBrowser.status === 'ok' ? await tryGame(() => play(cwd, { game })) : untried);
  } finally {
    await rig.close();
    await scratch.remove();
  }
  // The MCP client takes long to load, and the library should not pay for it.
  const { tryClients } = await import('./doctor/clients.ts');
  findings.push(...(await tryClients(projectRoot(cwd), signal)));
  return { formatVersion: FORMAT_VERSION, ok: findings.every(({ status }) => status !== 'failed'), findings };
}
