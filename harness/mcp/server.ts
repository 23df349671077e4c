import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { projectRoot } from '../routine/index.ts';
import { asHarnessError, HarnessError } from '../support/errors.ts';
import { VERSION } from '../support/package.ts';
import { readArguments } from './arguments.ts';
import { briefError } from './brief.ts';
import { Games, type GamesOptions } from './games.ts';
import { INSTRUCTIONS, listTools } from './listing.ts';
import type { Answer, Call } from './tool.ts';
import { TOOLS } from './tools/index.ts';

const DEFAULT_INSTANCE = 'main';
const PROGRESS_MS = 1000;

export interface McpOptions extends GamesOptions {
  cwd: string;
  signal: AbortSignal;
}

/** Serves the tools on standard input and output, until the client goes or `signal` aborts. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const games = new Games(options);
  const server = new Server(
    { name: 'game-harness', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    const arrivedAt = performance.now();
    let toldAt = arrivedAt;
    const onProgress = (frame: number, label: string): void => {
      if (progressToken === undefined || performance.now() - toldAt < PROGRESS_MS) return;
      toldAt = performance.now();
      const progress = { progressToken, progress: Math.round(toldAt - arrivedAt), message: `frame ${frame}: ${label}` };
      sendNotification({ method: 'notifications/progress', params: progress }).catch(() => undefined);
    };
    try {
      const call = { root: projectRoot(options.cwd), games, signal, arrivedAt, onProgress };
      return toResult(await dispatch(params.name, params.arguments ?? {}, call));
    } catch (error) {
      return toResult({ json: briefError(asHarnessError(error)) });
    }
  });

  const ended = new Promise((resolve) => {
    server.onclose = () => resolve(undefined);
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', resolve);
    options.signal.addEventListener('abort', resolve);
  });
  server.oninitialized = () => games.warm();
  await server.connect(new StdioServerTransport());
  await ended;
  // This aborts the calls that are under way.
  await server.close();
  await games.close();
}

async function dispatch(name: string, given: Record<string, unknown>, call: Omit<Call, 'game'>): Promise<Answer> {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) {
    const names = TOOLS.map((each) => each.name).join(', ');
    throw new HarnessError('usage', `There is no tool "${name}". The tools are ${names}.`);
  }
  const { instance = DEFAULT_INSTANCE, ...args } = readArguments(tool, given);
  return call.games.use(String(instance), !tool.unqueued, async (game) => {
    if (call.signal.aborted) throw new HarnessError('cancelled', 'The call was cancelled.');
    return tool.run(args, { ...call, game }).catch((error) => game.rethrow(error));
  });
}

function toResult({ json, png }: Answer): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text: JSON.stringify(json) }];
  if (png) content.push({ type: 'image', mimeType: 'image/png', data: Buffer.from(png).toString('base64') });
  return 'error' in json ? { content, isError: true } : { content };
}
