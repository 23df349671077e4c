// The coding agents that `harness setup` knows, and where each looks for its MCP servers and its skills.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { VERSION } from '../../support/package.ts';
import { type ConfigFormat, jsonConfig, type ServerEntry, tomlConfig } from './formats.ts';

export interface Client {
  title: string;
  file(root: string): string;
  format: ConfigFormat;
  entry(root: string): ServerEntry;
  /** It does not start its servers in the project's folder. */
  startsElsewhere?: boolean;
  /** Its folder of skills, inside the project. */
  skills: string;
  /** What the user still has to do. */
  next: string;
}

const PINNED = `game-harness@${VERSION}`;
const OWN_COPY = 'node_modules/game-harness/dist/cli.js';

/** Cursor and VS Code put the project's path in place of this. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is the editors' own syntax
export const WORKSPACE_FOLDER = '${workspaceFolder}';

function launch(...options: string[]): ServerEntry {
  const args = ['-y', PINNED, 'mcp', ...options];
  // On Windows npx is a batch file, which only a shell can start.
  return process.platform === 'win32' ? { command: 'cmd', args: ['/c', 'npx', ...args] } : { command: 'npx', args };
}

/** From another folder npx would not see the project's own copy, and would download one. `named` stands for the root. */
function launchFromElsewhere(root: string, named: string): ServerEntry {
  if (!existsSync(path.join(root, OWN_COPY))) return launch('--project', named);
  return { command: 'node', args: [`${named}/${OWN_COPY}`, 'mcp', '--project', named] };
}

export const CLIENTS = {
  claude: {
    title: 'Claude Code',
    file: (root) => path.join(root, '.mcp.json'),
    format: jsonConfig('mcpServers'),
    entry: () => ({ type: 'stdio', ...launch() }),
    skills: '.claude/skills',
    next: 'Start Claude Code in this project, and approve the server when it asks.',
  },
  codex: {
    title: 'Codex',
    file: (root) => path.join(root, '.codex', 'config.toml'),
    format: tomlConfig('mcp_servers'),
    entry: () => launch(),
    skills: '.agents/skills',
    next: 'Start Codex in this project and trust it: only then does Codex read this file.',
  },
  cursor: {
    title: 'Cursor',
    file: (root) => path.join(root, '.cursor', 'mcp.json'),
    format: jsonConfig('mcpServers'),
    entry: (root) => ({ type: 'stdio', ...launchFromElsewhere(root, WORKSPACE_FOLDER) }),
    startsElsewhere: true,
    skills: '.agents/skills',
    next: "Switch the server on in Cursor's MCP settings.",
  },
  windsurf: {
    title: 'Windsurf',
    file: () => path.join(homedir(), '.codeium', 'windsurf', 'mcp_config.json'),
    format: jsonConfig('mcpServers'),
    entry: (root) => launchFromElsewhere(root, root),
    startsElsewhere: true,
    skills: '.agents/skills',
    next: 'Refresh the MCP servers in Windsurf. It has one list for all projects, which now points at this one.',
  },
  vscode: {
    title: 'VS Code',
    file: (root) => path.join(root, '.vscode', 'mcp.json'),
    format: jsonConfig('servers'),
    entry: () => ({ type: 'stdio', ...launch(), cwd: WORKSPACE_FOLDER }),
    skills: '.agents/skills',
    next: 'Run "MCP: List Servers" in VS Code, and start the server.',
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof CLIENTS;

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];
