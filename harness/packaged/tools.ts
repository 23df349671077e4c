import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { HarnessError } from '../support/errors.ts';
import { pathFolders, programPaths } from '../support/programs.ts';
import { damaged } from './refusals.ts';

interface Tool {
  /** The names that it goes by, best first. */
  commands: string[];
  install: string;
}

const TOOLS = {
  '7-Zip': {
    commands: ['7zz', '7z'],
    install: 'apt install p7zip-full, brew install sevenzip, winget install 7zip.7zip',
  },
  unsquashfs: { commands: ['unsquashfs'], install: 'apt install squashfs-tools, brew install squashfs' },
  xz: { commands: ['xz'], install: 'apt install xz-utils, brew install xz, scoop install xz' },
  zstd: { commands: ['zstd'], install: 'apt install zstd, brew install zstd, scoop install zstd' },
  bzip2: { commands: ['bzip2'], install: 'apt install bzip2, brew install bzip2, scoop install bzip2' },
  Xvfb: { commands: ['Xvfb'], install: 'apt install xvfb, dnf install xorg-x11-server-Xvfb' },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

export function toolPath(name: ToolName): string {
  const { commands, install } = TOOLS[name];
  const folders = pathFolders();
  // 7-Zip's installer for Windows does not add it to the PATH.
  if (process.env.ProgramFiles) folders.push(path.join(process.env.ProgramFiles, name));
  const found = programPaths(commands, folders).find(existsSync);
  if (!found)
    throw new HarnessError('bad_package', `needs ${name}, which is not installed here. To get it: ${install}.`);
  return found;
}

/** What a tool prints while it reads an archive. If it fails, the archive is at fault. */
export async function* toolOutput(name: ToolName, args: string[], input?: Readable): AsyncGenerator<Buffer> {
  const child = spawn(toolPath(name), args, { windowsHide: true });
  const ended = new Promise<number | null>((resolve) => child.on('error', () => resolve(null)).on('close', resolve));
  const complaint = text(child.stderr);
  // A broken input shows in the tool's exit code.
  pipeline(input ?? Readable.from([]), child.stdin, () => {});
  try {
    yield* child.stdout;
    if ((await ended) !== 0) throw toolFailed(name, await complaint);
  } finally {
    child.kill('SIGKILL');
  }
}

export function toolLines(name: ToolName, args: string[]): AsyncIterable<string> {
  return createInterface({ input: Readable.from(toolOutput(name, args)), crlfDelay: Infinity });
}

export function toolFailed(name: ToolName, output: string): HarnessError {
  const lines = output.split('\n').map((line) => line.trim());
  return damaged(`${name}: ${lines.filter(Boolean).slice(-3).join(' ') || 'it could not be read to its end'}`);
}
