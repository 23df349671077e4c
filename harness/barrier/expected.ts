// The barrier's first stage: what the caller believes against the disk.

import type { StageRequest } from '../model/stage.ts';
import { HarnessError } from '../support/errors.ts';
import { isInside, relativeTo, resolvePath } from '../support/files.ts';
import { realPath, type Version, versionOf } from '../support/versions.ts';
import { counted } from '../support/words.ts';

/** The expected files as they are on disk, or an error if any is not as expected. */
export async function checkExpected({ root, game, expect = {} }: StageRequest): Promise<Version[]> {
  const folders = ('root' in game ? [root, game.root] : [root]).map(realPath);
  const found = await Promise.all(
    Object.entries(expect).map(async ([name, hash]) => {
      const file = resolvePath(root, name.replace(/^res:\/\/+/, ''));
      if (!folders.some((folder) => isInside(folder, realPath(file)))) {
        throw new HarnessError('usage', `The expected file ${name} is outside the project, ${root}.`);
      }
      return { path: relativeTo(root, file), agentHash: hash, version: await versionOf(file) };
    }),
  );

  const differing = found
    .filter(({ agentHash, version }) => agentHash.toLowerCase() !== version?.hash)
    .map(({ version, ...claim }) => ({ ...claim, diskHash: version?.hash ?? null }));
  if (differing.length === 0) return found.flatMap(({ version }) => version ?? []);

  const reasons = differing.slice(0, 5).map(({ path: name, agentHash, diskHash }) => {
    if (diskHash === null) return `${name} does not exist`;
    return /^[\da-f]{64}$/i.test(agentHash) ? `${name} has other bytes` : `the hash given for ${name} is no sha256`;
  });
  throw new HarnessError(
    'disk_differs_from_agent',
    `The disk differs from what was expected in ${counted(differing.length, 'file')}, so nothing was started: ${reasons.join('; ')}. Read the files again, or finish writing them.`,
    { differing },
  );
}
