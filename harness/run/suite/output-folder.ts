// The folder of results holds one folder a command. Users may point `--out` anywhere, so it may hold their files too.
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { HarnessError, messageOf } from '../../support/errors.ts';
import { isInside, writeWhole } from '../../support/files.ts';

const KEPT_COMMANDS = 20;
export const RESULTS_FILE = 'results.json';

const COMMAND_FOLDER = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z-[0-9a-f]{4}$/;
const LEDGER_FILE = '.written.json';
/** What a command that was killed before it could list its files may have left. */
const LEFT_BY_A_RUN = /^(sources\/[0-9a-f]{64}\.txt|\d+-[^/]*\/.*\.(png|json)(\.\d+)?|[^/]*\.\d+\.tmp)$/;

/** The process that is writing a command's folder, and once it has finished, the files that it wrote. */
interface Ledger {
  pid: number;
  files?: string[];
}

export function outputFolder(root: string, cwd: string, out?: string): string {
  return out === undefined ? path.join(root, 'design', 'tests', 'reports') : path.resolve(cwd, out);
}

/** The path for a command that starts now. Such names sort by time. */
export function newCommandFolder(outDir: string, now: Date): string {
  return path.join(outDir, `${now.toISOString().replace(/[:.]/g, '-')}-${randomBytes(2).toString('hex')}`);
}

export function isCommandFolder(folder: string): boolean {
  return COMMAND_FOLDER.test(path.basename(folder));
}

/** Newest first. */
export async function commandFolders(outDir: string): Promise<string[]> {
  const entries = await readdir(outDir, { withFileTypes: true }).catch(() => []);
  const names = entries.filter((entry) => entry.isDirectory() && isCommandFolder(entry.name)).map(({ name }) => name);
  return names
    .sort()
    .reverse()
    .map((name) => path.join(outDir, name));
}

export async function openCommandFolder(folder: string): Promise<void> {
  const outDir = path.dirname(folder);
  try {
    const isNew = (await mkdir(outDir, { recursive: true })) !== undefined;
    if (isNew) await writeFile(path.join(outDir, '.gitignore'), '*\n');
    await mkdir(folder);
    await writeFile(path.join(folder, LEDGER_FILE), JSON.stringify({ pid: process.pid } satisfies Ledger));
  } catch (error) {
    await rm(folder, { recursive: true, force: true }).catch(() => {});
    const fix = 'Make room there, or name another folder with --out.';
    throw new HarnessError('write_failed', `Results cannot be written to ${outDir}: ${messageOf(error)}. ${fix}`);
  }
}

/** Records that everything in the folder is the finished command's own. */
export async function sealCommandFolder(folder: string): Promise<void> {
  await writeLedger(folder, { pid: process.pid, files: await filesIn(folder) });
}

/** Lets `write` add files to a finished command's folder, and records them as the command's own. */
export async function addingTo(folder: string, write: () => Promise<void>): Promise<void> {
  const ledger = await readLedger(folder);
  if (!ledger?.files) return write();
  const before = new Set(await filesIn(folder));
  await write();
  const added = (await filesIn(folder)).filter((file) => !before.has(file));
  await writeLedger(folder, { ...ledger, files: [...ledger.files, ...added] });
}

/** Deletes what older commands wrote, and nothing else. Another command may be doing the same, so it never fails. */
export async function pruneCommandFolders(outDir: string): Promise<void> {
  for (const folder of (await commandFolders(outDir)).slice(KEPT_COMMANDS)) await prune(folder).catch(() => {});
}

async function prune(folder: string): Promise<void> {
  const ledger = await readLedger(folder);
  if (!ledger || (!ledger.files && isAlive(ledger.pid))) return;
  const listed = new Set(ledger.files);
  const ours = (await filesIn(folder)).filter((file) => (ledger.files ? listed.has(file) : LEFT_BY_A_RUN.test(file)));
  const emptied = new Set([folder]);
  for (const file of [...ours, LEDGER_FILE].map((name) => path.join(folder, name))) {
    await rm(file, { force: true });
    for (let parent = path.dirname(file); isInside(folder, parent); parent = path.dirname(parent)) emptied.add(parent);
  }
  // Deepest first. One that still holds someone's file stays.
  for (const each of [...emptied].sort().reverse()) await rmdir(each).catch(() => {});
}

/** Links are not followed. */
async function filesIn(folder: string, prefix = ''): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(path.join(folder, prefix), { withFileTypes: true })) {
    if (entry.isDirectory()) files.push(...(await filesIn(folder, `${prefix}${entry.name}/`)));
    else if (entry.name !== LEDGER_FILE) files.push(prefix + entry.name);
  }
  return files;
}

async function readLedger(folder: string): Promise<Ledger | undefined> {
  try {
    return JSON.parse(await readFile(path.join(folder, LEDGER_FILE), 'utf8'));
  } catch {
    return undefined;
  }
}

function writeLedger(folder: string, ledger: Ledger): Promise<void> {
  return writeWhole(path.join(folder, LEDGER_FILE), JSON.stringify(ledger));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
