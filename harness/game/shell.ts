import path from 'node:path';
import { HarnessError } from '../support/errors.ts';
import { describeExit, type Exit, type OwnedProcess, spawnOwned } from '../support/process.ts';
import { describeToolError, toolErrors } from '../support/tool-errors.ts';

const TAIL_LINES = 12;
const MOST_CHARS = 2000;

/** Runs one of the project's command lines as a package script would run: its own tools are on the path. */
export function runCommand(command: string, cwd: string): OwnedProcess {
  const pathKey = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  const env = {
    ...process.env,
    [pathKey]: [...toolFolders(cwd), process.env[pathKey]].join(path.delimiter),
    // Dev servers read this before they open a browser window.
    BROWSER: 'none',
    NO_COLOR: '1',
  };
  // Standard input stays open, since some servers take its end as the signal to stop.
  return spawnOwned(command, [], { cwd, env, shell: true, stdio: 'pipe' });
}

/** `what` names the command: "The build `vite build`". */
export function commandFailure(what: string, exit: Exit, output: string, cwd: string, root: string): HarnessError {
  const errors = toolErrors(output, cwd, root);
  const said = errors[0] ? `: ${describeToolError(errors[0])}` : '.';
  // With no line to point at, the user needs the tool's own words.
  const tail = errors[0]?.file ? [] : output.trim().split('\n').slice(-TAIL_LINES);
  const message = [`${what} ${describeExit(exit)}${said}`, ...(tail.length > 1 ? tail : [])].join('\n');
  return new HarnessError('load_failed', message.slice(0, MOST_CHARS), { errors });
}

function toolFolders(folder: string): string[] {
  const parent = path.dirname(folder);
  return [path.join(folder, 'node_modules', '.bin'), ...(parent === folder ? [] : toolFolders(parent))];
}
