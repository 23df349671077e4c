// Where baselines live, and what is recorded beside them.
import { readFile, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import * as z from 'zod';
import type { PictureOrigin, RunLabel } from '../model/results.ts';
import type { Viewport } from '../model/settings.ts';
import { fileSafe, writeWhole } from '../support/files.ts';

const FOLDER = 'design/tests/baselines';
/** A safe name has no dot and no slash, so nothing that matches leaves the folder. */
const BASELINE = new RegExp(
  `^(${FOLDER}/(?:[^./\\\\:]+/){1,2}[^./\\\\:]+\\.\\d+x\\d+(?:@[\\d.]+x)?)\\.[a-z0-9]+\\.png$`,
);

const rects = z.array(z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }));
const originSchema: z.ZodType<PictureOrigin> = z.object({
  browser: z.string(),
  renderer: z.string().optional(),
  routine: z.string().optional(),
  masks: z.record(z.string(), rects).optional(),
});

export type Screen = Pick<Viewport, 'width' | 'height' | 'scale'>;

/** The root-relative folder of a routine's, or one case's, baselines. */
export function baselineFolder(routine: Pick<RunLabel, 'name' | 'case'>): string {
  const parts = [routine.name, routine.case].filter((part) => part !== undefined);
  return [FOLDER, ...parts.map((part) => fileSafe(part.normalize()))].join('/');
}

/** A baseline's root-relative path, short of its platform. */
export function baselineStem(routine: Pick<RunLabel, 'name' | 'case'>, name: string, screen: Screen): string {
  const scale = screen.scale === 1 ? '' : `@${screen.scale}x`;
  return `${baselineFolder(routine)}/${fileSafe(name.normalize())}.${screen.width}x${screen.height}${scale}`;
}

export function baselineFile(stem: string): string {
  return `${stem}.${process.platform}.png`;
}

/** Undefined for a path that is not a baseline's. */
export function stemOf(baseline: string): string | undefined {
  return BASELINE.exec(baseline)?.[1];
}

/** Root-relative. */
export async function listBaselines(root: string): Promise<string[]> {
  const files = await glob(`${FOLDER}/**/*.png`, { cwd: root, followSymbolicLinks: false });
  return files.filter(stemOf).sort();
}

function originFile(baseline: string): string {
  return baseline.replace(/\.png$/, '.json');
}

/** Undefined for a picture that was put there by hand. */
export async function readOrigin(baseline: string): Promise<PictureOrigin | undefined> {
  try {
    return originSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(originFile(baseline)))));
  } catch {
    return undefined;
  }
}

export async function writeBaseline(baseline: string, png: Uint8Array, origin: PictureOrigin): Promise<void> {
  await writeWhole(baseline, png);
  await writeWhole(originFile(baseline), `${JSON.stringify(origin, null, 2)}\n`);
}

export async function removeBaseline(root: string, baseline: string): Promise<void> {
  await rm(path.join(root, baseline));
  await rm(path.join(root, originFile(baseline)), { force: true });
  for (let folder = path.posix.dirname(baseline); folder !== FOLDER; folder = path.posix.dirname(folder)) {
    // Only an empty one goes.
    await rmdir(path.join(root, folder)).catch(() => {});
  }
}
