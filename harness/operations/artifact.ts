import path from 'node:path';
import { findResults } from '../run/suite/stored-results.ts';
import { type OwnedFolder, ownedTempDir } from '../support/process.ts';

/** Gives `use` the results files at these places. A zip, as a CI artifact downloads, is unpacked for that long. */
export async function withResultsAt<T>(places: string[], use: (files: string[]) => Promise<T>): Promise<T> {
  const unpacked: OwnedFolder[] = [];
  const open = async (place: string): Promise<string> => {
    if (path.extname(place).toLowerCase() !== '.zip') return place;
    const { unpack } = await import('../packaged/unpack.ts');
    const temporary = await ownedTempDir('artifact');
    unpacked.push(temporary);
    const folder = path.join(temporary.path, path.basename(place));
    await unpack(place, folder);
    return folder;
  };
  try {
    const files: string[] = [];
    for (const place of new Set(places)) files.push(...(await findResults(await open(place))));
    return await use([...new Set(files)]);
  } finally {
    await Promise.all(unpacked.map((folder) => folder.remove()));
  }
}
