import { mkdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { HarnessError, messageOf } from '../support/errors.ts';
import { readAt } from './bytes.ts';
import { Destination } from './destination.ts';
import type { Artifact, Format, Label } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { damaged } from './refusals.ts';

/** Room for the runtime of an AppImage, or the stub of an installer with its icons. */
const HEAD_BYTES = 8 * 2 ** 20;

export interface Unpacked {
  artifact: Artifact;
  format: Format;
  label: Label;
  warnings: string[];
}

/** Unpacks an installer of any known format into `root`. Nothing of it is run. */
export async function unpack(file: string, root: string): Promise<Unpacked> {
  const artifact = await readArtifact(file);
  try {
    const format = formatOf(artifact);
    await mkdir(root, { recursive: true });
    const into = new Destination(root);
    const label = await format.unpack(artifact, into);
    return { artifact, format, label, warnings: await into.finish(format.absoluteLinks) };
  } catch (error) {
    throw about(file, asRefusal(error));
  }
}

/** Puts the artifact's name before a refusal. */
export function about(file: string, { code, message, details }: HarnessError): HarnessError {
  return new HarnessError(code, `${path.basename(file)} ${message}`, details);
}

async function readArtifact(file: string): Promise<Artifact> {
  try {
    const stats = await stat(file);
    const head = stats.isFile() ? await readAt(file, 0, HEAD_BYTES) : Buffer.alloc(0);
    return { path: await realpath(file), isFolder: stats.isDirectory(), size: stats.size, head };
  } catch (error) {
    throw new HarnessError('usage', `The artifact ${file} cannot be read: ${messageOf(error)}`);
  }
}

function formatOf(artifact: Artifact): Format {
  if (!artifact.isFolder && artifact.size === 0) throw damaged('it is empty');
  const format = FORMATS.find((candidate) => candidate.recognises(artifact));
  if (format) return format;
  const meant = FORMATS.find(({ extension }) => extension?.test(artifact.path));
  if (meant) throw damaged(`its bytes are not those of the ${meant.name} format`);
  throw new HarnessError(
    'bad_package',
    `is in none of the known formats: ${FORMATS.map(({ name }) => name).join(', ')}.`,
  );
}

/** Whatever goes wrong while unpacking is the artifact's fault, unless it is the disk's. */
export function asRefusal(error: unknown): HarnessError {
  if (error instanceof HarnessError) return error;
  const { code } = error as NodeJS.ErrnoException;
  const isOurs = ['ENOSPC', 'EDQUOT', 'EROFS', 'EACCES', 'EPERM'].includes(code ?? '');
  return isOurs
    ? new HarnessError('write_failed', `could not be unpacked: ${messageOf(error)}`)
    : damaged(messageOf(error));
}
