import path from 'node:path';
import { programKind } from '../program.ts';
import { addTree } from './folder.ts';
import type { Format } from './format.ts';

/** The program of an unpacked app. The folder that it lies in is its package. */
export const executable: Format = {
  name: 'executable',
  absoluteLinks: 'refuse',
  // An AppImage that was cut off after its runtime looks like any other program.
  recognises: (artifact) => programKind(artifact.head) !== undefined && !/\.appimage$/i.test(artifact.path),
  async unpack(artifact, into) {
    const { dir, base } = path.parse(artifact.path);
    const bundle = /^(.*\.app)[/\\]Contents[/\\]MacOS$/.exec(dir)?.[1];
    if (bundle) {
      await addTree(bundle, into, { under: path.basename(bundle) });
      return { executable: `${path.basename(bundle)}/Contents/MacOS/${base}` };
    }
    // A lone script exists to start things that lie around it.
    if (programKind(artifact.head)?.isScript) return { executable: base, inPlace: dir };
    await addTree(dir, into);
    return { executable: base };
  },
};
