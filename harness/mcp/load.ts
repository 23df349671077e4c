// From an agent's arguments to routines, without letting them name anything outside the project.
import path from 'node:path';
import { isDynamicPattern } from 'tinyglobby';
import type { Routine } from '../model/routine.ts';
import type { GameSource } from '../model/settings.ts';
import { inlineRoutine, loadProject, selectRoutines } from '../routine/index.ts';
import { HarnessError } from '../support/errors.ts';
import { isInside, relativeTo, resolvePath } from '../support/files.ts';
import { splitQuery } from '../support/http.ts';
import { realPath, stampOf } from '../support/versions.ts';
import type { Call } from './tool.ts';

type Data = Record<string, unknown>;

const CALL_WALL_MS = 50_000;
/** The keys, at any depth, whose text may be a path. */
const PATH_KEYS = new Set(['routine', 'run', 'bot', 'file', 'game', 'root', 'probes']);
/** A tool that plays a game is no way to run a program of one's choice. */
const PROGRAM_KEYS = ['command', 'build', 'app'];

export function requireInside(root: string, name: string): void {
  const mayLeave = /^file:/i.test(name) || (isDynamicPattern(name) && name.includes('..'));
  if (mayLeave || !isInside(realPath(root), realPath(resolvePath(root, name)))) {
    throw new HarnessError('usage', `${name} is outside the project, ${root}. Name files from that folder.`);
  }
}

/** A routine without a file, under the project's settings and `settings`. */
export async function loadInline(name: string, body: Data, settings: Data, call: Call): Promise<Routine> {
  confine(call.root, body);
  return inlineRoutine({ cwd: call.root, name, body: stated(body), overrides: await overridesOf(settings, call) });
}

/** The runs of a routine file: several, if it has cases. */
export async function loadNamed(name: string, args: Data | undefined, settings: Data, call: Call): Promise<Routine[]> {
  requireInside(call.root, name);
  const overrides = await overridesOf(settings, call);
  const { routines, invalid } = await selectRoutines({ cwd: call.root, names: [name], args, overrides });
  if (invalid[0]) throw invalid[0].error;
  return routines;
}

/** More steps for the running game, which keeps the settings that it was started with. */
export async function loadSequel(name: string, body: Data, call: Call): Promise<Routine> {
  const { settings } = call.game.live.session.routine;
  confine(call.root, body);
  const routine = await inlineRoutine({ cwd: call.root, name, body: stated(body) });
  return { ...routine, settings: { ...settings, maxWallMs: undefined } };
}

/** The routine with what is left of the call's wall time, so that the answer comes before the client gives up. */
export function withinCall(routine: Routine, call: Call): Routine {
  const { maxWallMs = CALL_WALL_MS } = routine.settings;
  // In tenths of a second, so that a call that has not waited is told the very limit that it gave.
  const spent = Math.floor((performance.now() - call.arrivedAt) / 100) * 100;
  const left = Math.max(1, maxWallMs - spent);
  return { ...routine, settings: { ...routine.settings, maxWallMs: left } };
}

export function stated(values: Data): Data {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

async function overridesOf(settings: Data, { root }: Call): Promise<Data> {
  const { game } = settings;
  const program = typeof game === 'object' && PROGRAM_KEYS.find((key) => key in (game as Data));
  if (program) {
    throw new HarnessError('usage', `A game with \`${program}\` runs a program, so only harness.yaml may name it.`);
  }
  const entry = typeof game === 'string' ? entryOf((await loadProject(root)).settings.game, game, root) : undefined;
  const overrides = entry === undefined ? settings : { ...settings, game: { entry } };
  confine(root, overrides);
  return overrides;
}

/** The page of the project's own game that `wanted` names, from the project's root or from the game's. */
function entryOf(own: GameSource, wanted: string, root: string): string | undefined {
  const [page, query] = splitQuery(wanted);
  if (/^[a-z]+:\/\//i.test(page) || (page !== '' && !/\.html?$/i.test(page))) return undefined;
  if (page === '' || 'url' in own) return wanted;
  if (!('root' in own)) return undefined;
  const isServed = (file: string): boolean => isInside(realPath(own.root), realPath(file));
  const [fromRoot, fromGame] = [resolvePath(root, page), path.join(own.root, page)];
  if (isServed(fromRoot)) return relativeTo(own.root, fromRoot) + query;
  return isServed(fromGame) && (own.kind === 'build' || stampOf(fromGame)) ? wanted : undefined;
}

function confine(root: string, value: unknown, key = ''): void {
  const isPath = typeof value === 'string' && PATH_KEYS.has(key) && !/^https?:/i.test(value);
  if (isPath) requireInside(root, value);
  if (typeof value !== 'object' || value === null || key === 'args' || key === 'storage' || key === 'refs') return;
  for (const [name, each] of Object.entries(value)) confine(root, each, Array.isArray(value) ? key : name);
}
