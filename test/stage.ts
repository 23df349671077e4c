// A stage without a browser: `fetch` stands where the browser would.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Stages } from '../harness/run/stages.ts';
import { sha256 } from '../harness/support/files.ts';

export const hashesOf = (root, ...names) =>
  Object.fromEntries(names.map((name) => [name, sha256(readFileSync(path.join(root, name)))]));

/** Gives `open(request)`, for a project's root folder unless the request names another game. */
export function stagesIn(t, root) {
  const stages = new Stages();
  t.teardown(() => stages.close());
  return async (request = {}) => {
    const game = { kind: 'folder', root, entry: 'index.html' };
    const stage = await stages.open({ root, game, sources: {}, outDir: path.join(root, 'out'), ...request });
    t.teardown(() => stage.close());
    return stage;
  };
}

/** Loads files as a page would, and gives the last one's response. */
export async function load(stage, ...names) {
  let last: object;
  for (const name of names) {
    const url = new URL(name, stage.url).href;
    const response = await fetch(url);
    const bytes = Buffer.from(await response.arrayBuffer());
    const { status, statusText } = response;
    const headers = Object.fromEntries(response.headers);
    stage.received?.({ url, status, headers, body: async () => bytes });
    last = { status, statusText, headers, text: bytes.toString() };
  }
  return last;
}
