// Starts the MCP server as each coding agent's configuration says, and asks it for its tools.
import { homedir } from 'node:os';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { messageOf } from '../../support/errors.ts';
import { VERSION } from '../../support/package.ts';
import { counted, oneOf, shorten } from '../../support/words.ts';
import { CLIENT_NAMES, CLIENTS, type Client, type ClientName, WORKSPACE_FOLDER } from '../setup/clients.ts';
import type { ServerEntry } from '../setup/formats.ts';
import { readUserFile } from '../user-files.ts';
import type { Finding } from './finding.ts';

type Outcome = Omit<Finding, 'part'>;

const PATIENCE_MS = 30_000;

async function tryServer(
  entry: Partial<ServerEntry>,
  root: string,
  again: string,
  signal?: AbortSignal,
): Promise<Outcome> {
  const expand = (text: string): string => text.replaceAll(WORKSPACE_FOLDER, () => root);
  if (typeof entry.command !== 'string') return { status: 'failed', detail: `Its entry has no command. ${again}` };
  const command = expand(entry.command);
  const args = (entry.args ?? []).map(expand);
  const project = args.includes('--project') ? args[args.indexOf('--project') + 1] : root;
  if (project !== root) return { status: 'skipped', detail: `It points at another project, ${project}. ${again}` };

  // Offline, so that trying it installs nothing.
  const env = { ...entry.env, npm_config_offline: 'true' };
  const transport = new StdioClientTransport({ command, args, env, cwd: expand(entry.cwd ?? root), stderr: 'pipe' });
  let complaints = '';
  transport.stderr?.on('data', (chunk) => {
    complaints = (complaints + chunk).slice(0, 2000);
  });
  const line = `\`${[command, ...args].join(' ')}\``;
  const client = new McpClient({ name: 'harness doctor', version: VERSION });
  try {
    await client.connect(transport, { timeout: PATIENCE_MS, signal });
    const { tools } = await client.listTools(undefined, { timeout: PATIENCE_MS, signal });
    const version = client.getServerVersion()?.version;
    if (!tools.some(({ name }) => name === 'game_run'))
      return { status: 'failed', detail: `${line} is another server. ${again}` };
    if (version !== VERSION)
      return { status: 'failed', detail: `${line} is version ${version}, not ${VERSION}. ${again}` };
    return { status: 'ok', detail: `${line} answered with ${counted(tools.length, 'tool')}.` };
  } catch (error) {
    if (complaints.includes('ENOTCACHED')) {
      return {
        status: 'failed',
        detail: `${line} names a version that is not installed here. Install game-harness in the project. ${again}`,
      };
    }
    return { status: 'failed', detail: `${line} did not answer: ${shorten(complaints || messageOf(error), 300)}` };
  } finally {
    await client.close();
  }
}

async function tryClient(name: ClientName, root: string, signal?: AbortSignal): Promise<Finding[]> {
  const { title: part, file, format, startsElsewhere }: Client = CLIENTS[name];
  try {
    const entry = format.read((await readUserFile(file(root))) ?? '');
    if (!entry) return [];
    const started = { cwd: startsElsewhere ? homedir() : root, ...entry };
    return [{ part, ...(await tryServer(started, root, `To set it up afresh: harness setup ${name}`, signal)) }];
  } catch (error) {
    return [{ part, status: 'failed', detail: `${file(root)} cannot be read: ${messageOf(error)}` }];
  }
}

export async function tryClients(root: string, signal?: AbortSignal): Promise<Finding[]> {
  const findings = (await Promise.all(CLIENT_NAMES.map((name) => tryClient(name, root, signal)))).flat();
  const detail = `None is set up. Run \`harness setup\` with ${oneOf(CLIENT_NAMES)}.`;
  return findings.length > 0 ? findings : [{ part: 'agents', status: 'skipped', detail }];
}
