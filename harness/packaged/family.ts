// Which processes and ports are an app's own. The system is asked, since an app can print any address it likes.
import { execFile } from 'node:child_process';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { promisify } from 'node:util';

export interface Member {
  pid: number;
  parent: number;
  group?: number;
  command: string;
  /** It has the app's temporary home, which gives away even a daemon that cut all other ties. */
  sharesHome?: boolean;
}

interface System {
  processes(home: string): Promise<Member[]>;
  /** Whether one of these processes listens on a TCP port. */
  listens(pids: number[], port: number): Promise<boolean>;
}

async function output(command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { maxBuffer: 2 ** 26, windowsHide: true });
  return stdout;
}

/** A process may end, or be someone else's, while it is being looked at. */
function readProc(file: string): Promise<string> {
  return readFile(`/proc/${file}`, 'utf8').catch(() => '');
}

const linux: System = {
  async processes(home) {
    const members: Member[] = [];
    for (const pid of (await readdir('/proc')).filter((name) => /^\d+$/.test(name))) {
      const [stat = '', command = '', environment = ''] = await Promise.all(
        ['stat', 'cmdline', 'environ'].map((file) => readProc(`${pid}/${file}`)),
      );
      const [, parent, group] = stat
        .slice(stat.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      const sharesHome = `${command}${environment}`.includes(home);
      if (parent !== undefined) members.push({ pid: Number(pid), parent, group, command, sharesHome });
    }
    return members;
  },
  async listens(pids, port) {
    const LISTENING = '0A';
    const rows = `${await readProc('net/tcp')}${await readProc('net/tcp6')}`.split('\n');
    const sockets = rows
      .map((row) => row.trim().split(/\s+/))
      .filter(([, local = '', , state]) => state === LISTENING && Number.parseInt(local.slice(-4), 16) === port)
      .map((columns) => `socket:[${columns[9]}]`);
    const held = new Set<string>();
    for (const pid of pids) {
      for (const fd of await readdir(`/proc/${pid}/fd`).catch(() => [])) {
        held.add(await readlink(`/proc/${pid}/fd/${fd}`).catch(() => ''));
      }
    }
    return sockets.length > 0 && sockets.every((socket) => held.has(socket));
  },
};

const macos: System = {
  async processes(home) {
    const rows = (await output('ps', '-axEww', '-o', 'pid=,ppid=,pgid=,command=')).matchAll(
      /^ *(\d+) +(\d+) +(\d+) (.*)/gm,
    );
    return [...rows].map(([, pid, parent, group, command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      command,
      sharesHome: command.includes(home),
    }));
  },
  async listens(pids, port) {
    // It exits with 1 when it finds nothing.
    const holders = await output('lsof', '-t', `-iTCP:${port}`, '-sTCP:LISTEN').catch(() => '');
    return areAllAmong(holders.match(/\d+/g) ?? [], pids);
  },
};

const windows: System = {
  async processes() {
    const query = 'Get-CimInstance Win32_Process | % { "$($_.ProcessId) $($_.ParentProcessId) $($_.CommandLine)" }';
    const rows = (await output('powershell', '-NoProfile', '-Command', query)).matchAll(/^(\d+) (\d+) (.*)/gm);
    return [...rows].map(([, pid, parent, command = '']) => ({ pid: Number(pid), parent: Number(parent), command }));
  },
  async listens(pids, port) {
    // The state's name is translated, but only a listener has port 0 at its far end.
    const rows = (await output('netstat', '-ano')).matchAll(new RegExp(`TCP +\\S+:${port} +\\S+:0 .* (\\d+)`, 'g'));
    return areAllAmong(
      [...rows].map(([, pid = '']) => pid),
      pids,
    );
  },
};

function areAllAmong(holders: string[], pids: number[]): boolean {
  return holders.length > 0 && holders.every((pid) => pids.includes(Number(pid)));
}

const system = { darwin: macos, win32: windows }[process.platform as string] ?? linux;

/** The process that was started with `home`, and all that came of it. */
export class Family {
  constructor(
    private readonly leader: number | undefined,
    private readonly home: string,
  ) {}

  async members(): Promise<Member[]> {
    const all = await system.processes(this.home);
    const members = new Set(
      all.filter(({ pid, group, sharesHome }) => pid === this.leader || group === this.leader || sharesHome),
    );
    // A set's loop also visits what is added on the way.
    for (const { pid } of members) {
      for (const child of all) if (child.parent === pid) members.add(child);
    }
    return [...members];
  }

  /** Ends those that left the app's process group, and would outlive it. */
  async kill(earlier: Member[]): Promise<void> {
    for (const { pid, group } of [...earlier, ...(await this.members())]) {
      try {
        if (group !== undefined && group !== this.leader) process.kill(pid, 'SIGKILL');
      } catch {
        // It has ended already.
      }
    }
  }

  async holdsPort(port: number): Promise<boolean> {
    return system.listens(
      (await this.members()).map(({ pid }) => pid),
      port,
    );
  }
}
