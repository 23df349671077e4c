// An agent's calls on the sample game, warm, beside the same calls to @playwright/mcp as it comes.
import { cpSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { connect } from '../../mcp.ts';
import { repo } from '../../project.ts';
import { hashesOf } from '../../stage.ts';
import { type Group, type Row, rate } from '../bench.ts';
import { executablePath } from '../peer.ts';
import { serveFiles } from '../serve.ts';

const TRIES = 9;
const HITS = 3;
const PAUSE_MS = 200;

/** One agent's way of doing each thing. Whatever does not work out throws. */
interface Agent {
  start(): Promise<unknown>;
  tap(name: string): Promise<unknown>;
  /** Gives the number of hits. */
  observe(): Promise<number>;
  screenshot(): Promise<unknown>;
  /** The whole loop in the fewest calls that it allows. */
  run(): Promise<unknown>;
  close(): Promise<unknown>;
}

async function ours(dir: string): Promise<Agent> {
  const { client, call } = await connect(dir);
  const ask = async (name: string, args = {}) => {
    const answer = await call(name, args);
    if (answer.isError || answer.result.ok === false) throw new Error(JSON.stringify(answer));
    return answer.result;
  };
  const steps = [{ tap: 'Play' }, { repeat: { times: HITS, steps: [{ tap: 'Star' }] } }];
  return {
    start: () => ask('play_start'),
    tap: (name) => ask('game_input', { steps: [{ tap: name }] }),
    observe: async () => (await ask('game_observe')).snapshot.hits,
    screenshot: () => ask('viewport_screenshot'),
    run: () => ask('game_run', { steps, checks: `$state.hits === ${HITS}`, expect: hashesOf(dir, 'game.js') }),
    close: () => client.close(),
  };
}

async function peer(dir: string): Promise<Agent> {
  const { origin, close } = await serveFiles(dir);
  const flags = ['--headless', '--isolated', '--no-sandbox', '--caps=vision', '--viewport-size=1280x720'];
  const cli = path.join(repo, 'node_modules/@playwright/mcp/cli.js');
  const args = [cli, ...flags, `--executable-path=${executablePath}`, `--allowed-origins=${origin}`];
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: dir }));
  const ask = async (name: string, given = {}): Promise<string> => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  const read = async (js: string) =>
    JSON.parse(/### Result\n(.*?)\n###/s.exec(await ask('browser_evaluate', { function: `() => ${js}` }))[1]);
  const where = (name: string) => `__GAME_DEBUG__.nodes().find((node) => node.name === '${name}').position`;
  const url = `${origin}/index.html`;
  const code = `async (page) => {
    await page.goto('${url}');
    for (const js of ${JSON.stringify([where('Play'), ...Array(HITS).fill(where('Star'))])}) {
      const { x, y } = await page.evaluate(js);
      await page.mouse.click(x, y);
    }
    if (await page.evaluate('__GAME_DEBUG__.snapshot().hits') !== ${HITS}) throw new Error('missed');
    await page.screenshot();
  }`;
  const runCode = (await client.listTools()).tools.find(({ name }) => name.startsWith('browser_run_code')).name;
  return {
    start: () => ask('browser_navigate', { url }),
    // It has to ask where a thing on a canvas is before it can click there.
    tap: async (name) => ask('browser_mouse_click_xy', await read(where(name))),
    observe: async () => (await read('__GAME_DEBUG__.snapshot()')).hits,
    screenshot: () => ask('browser_take_screenshot', { type: 'png' }),
    run: () => ask(runCode, { code }),
    close: () => client.close().finally(close),
  };
}

async function playAndCheck(agent: Agent): Promise<void> {
  await agent.start();
  for (const name of ['Play', ...Array(HITS).fill('Star')]) await agent.tap(name);
  if ((await agent.observe()) !== HITS) throw new Error('A tap missed its star.');
}

/** The median. Between calls there is a pause, as there is while an agent thinks. */
function row(
  name: string,
  work: (agent: Agent) => Promise<unknown>,
  before = async (_: Agent): Promise<unknown> => 0,
): Row {
  const median = async (agent: Agent): Promise<number> => {
    try {
      await agent.start();
      await agent.tap('Play');
      const rates = [];
      for (let tries = 0; tries <= TRIES; tries++) {
        await before(agent);
        await sleep(PAUSE_MS);
        rates.push(await rate(1, () => work(agent)));
      }
      return rates.slice(1).sort((a, b) => a - b)[TRIES >> 1];
    } finally {
      await agent.close();
    }
  };
  return {
    name,
    async measure(dir) {
      cpSync(path.join(repo, 'design/games/combo'), dir, { recursive: true });
      const measures = { ours: await median(await ours(dir)), peer: await median(await peer(dir)) };
      return {
        ...measures,
        note: `${(1000 / measures.ours).toFixed(1)} ms against ${(1000 / measures.peer).toFixed(0)} ms`,
      };
    },
  };
}

export const mcp: Group = {
  name: 'MCP',
  unit: 'calls',
  rows: [
    row('observe', (agent) => agent.observe()),
    row('tap', (agent) => agent.tap('Star')),
    // After a tap, so that there is a new frame to draw.
    row(
      'screenshot',
      (agent) => agent.screenshot(),
      (agent) => agent.tap('Star'),
    ),
    row('play and check, by steps', playAndCheck),
    row('play and check, one call', (agent) => agent.run()),
  ],
};
