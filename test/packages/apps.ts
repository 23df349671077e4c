// Small apps to package, and the real command run on them.
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { findBrowser } from '../../harness/browser/find.ts';
import { harness, project } from '../project.ts';
import { tree } from './installers.ts';

export const PAGE = '<title>Game</title><p>Hello</p>';
export const SHELL = `"${findBrowser({})}" --headless --window-size=800,600`;

/** A launcher around a browser without a window, which starts in a fraction of the time. */
export function launcher({ before = '', url = 'file://$PWD/index.html', args = '"$@"' } = {}) {
  return `#!/bin/bash\n${before}\nexec ${SHELL} ${args} "${url}"\n`;
}

/** A project with a temporary folder of its own, so that whatever is left behind shows. */
export function setUp(t, files = {}) {
  const dir = project(t, files);
  const temp = path.join(dir, 't');
  mkdirSync(temp);
  const env = { TMPDIR: temp, DISPLAY: '', WAYLAND_DISPLAY: '', ELECTRON_RUN_AS_NODE: '1' };
  const leftovers = () => [...readdirSync(temp), ...processesIn(temp)];
  async function command(...args) {
    const result = await harness(dir, [...args, '--json'], env);
    t.deepEqual(leftovers(), []);
    return { exit: result.exit, runs: result.json.runs, smoke: result.json.runs[0] };
  }
  const verify = (...args) => command('verify:packaged', '--watch-ms', '200', ...args);
  return {
    dir,
    env,
    leftovers,
    command,
    verify,
    app: (appFiles, name = 'app') => tree(path.join(dir, name), appFiles),
  };
}

function processesIn(folder) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`HOME=${folder}`);
    } catch {
      return false;
    }
  });
}

export async function listener(t) {
  const server = createServer((_, response) => response.end(PAGE)).listen(0, '127.0.0.1');
  const seen = { connections: 0, port: 0 };
  server.on('connection', () => seen.connections++);
  await once(server, 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return Object.assign(seen, { port: server.address().port });
}

export const errorsOf = ({ result }) => result.newErrors.map(({ message }) => message).join('\n');
