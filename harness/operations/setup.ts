import path from 'node:path';
import { nearNames } from '../model/near.ts';
import { projectRoot } from '../routine/index.ts';
import { HarnessError, messageOf } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { didYouMean, oneOf } from '../support/words.ts';
import { CLIENT_NAMES, CLIENTS, type Client } from './setup/clients.ts';
import { SKILL, SKILL_FILE } from './setup/skill.ts';
import { type FileChange, readUserFile, writeIfAbsent } from './user-files.ts';

export interface SetupOptions {
  client: string;
  cwd?: string;
  /** Also add the agent skill, unless there is one of that name. */
  skill?: boolean;
  /** Write nothing. */
  print?: boolean;
}

export interface SetupReport {
  /** The file that the client reads. Absolute. */
  file: string;
  /** Our entry alone, as it would stand in that file. Other entries may hold secrets. */
  snippet: string;
  changes: FileChange[];
  next: string;
}

function findClient(name: string): Client {
  const known = CLIENT_NAMES.find((each) => each === name.toLowerCase());
  if (known) return CLIENTS[known];
  const hint = didYouMean(nearNames(name, CLIENT_NAMES, 1)) ?? '';
  throw new HarnessError('usage', `There is no client "${name}": use ${oneOf(CLIENT_NAMES)}. ${hint}`.trim());
}

async function addServer(client: Client, root: string): Promise<FileChange> {
  const file = client.file(root);
  let before: string | undefined;
  let after: string;
  try {
    before = await readUserFile(file);
    after = client.format.merge(before ?? '', client.entry(root));
  } catch (error) {
    const fix = 'Mend it and try again, or add by hand what --print shows.';
    throw new HarnessError('usage', `${file} was left as it is: ${messageOf(error).trim()}\n${fix}`);
  }
  if (after === before) return { file, change: 'unchanged' };
  await writeWhole(file, after);
  return { file, change: before === undefined ? 'created' : 'updated' };
}

/** Adds our MCP server, pinned to this version, to the file that a coding agent reads. */
export async function setup({ client: name, cwd = process.cwd(), skill, print }: SetupOptions): Promise<SetupReport> {
  const client = findClient(name);
  const root = projectRoot(cwd);
  const changes: FileChange[] = [];
  if (!print) changes.push(await addServer(client, root));
  if (!print && skill) changes.push(await writeIfAbsent(path.join(root, client.skills, SKILL_FILE), SKILL));
  return { file: client.file(root), snippet: client.format.merge('', client.entry(root)), changes, next: client.next };
}
