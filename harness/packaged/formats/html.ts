import path from 'node:path';
import type { Format } from './format.ts';

/** A whole game in one page. Nothing that lies beside it comes along, as nothing would in an upload. */
export const html: Format = {
  name: 'html',
  absoluteLinks: 'refuse',
  recognises: (artifact) => /\.html?$/i.test(artifact.path),
  async unpack(artifact, into) {
    await into.copy('index.html', { size: artifact.size, mode: 0 }, artifact.path);
    return { name: path.parse(artifact.path).name };
  },
};
