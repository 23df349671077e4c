import type { Contents } from './contents.ts';

export interface DesktopEntry {
  file: string;
  name?: string;
  version?: string;
  /** The words of `Exec`, without its placeholders. */
  command: string[];
  /** What a leading `env A=b` sets. */
  env: Record<string, string>;
}

/** The entry that a player would click: one that is shown in the menu, if there is one. */
export async function readDesktopEntry(contents: Contents): Promise<DesktopEntry | undefined> {
  const entries = await Promise.all(
    contents.find(/\.desktop$/).map(async (file) => ({ file, keys: mainGroup(await contents.text(file)) })),
  );
  const runnable = entries.filter(({ keys }) => keys.has('Exec'));
  const entry = runnable.find(({ keys }) => keys.get('NoDisplay') !== 'true') ?? runnable[0];
  if (!entry) return undefined;

  const { file, keys } = entry;
  const command = wordsOf(keys.get('Exec') ?? '');
  const env: Record<string, string> = {};
  if (/^(\/usr\/bin\/)?env$/.test(command[0] ?? '')) {
    command.shift();
    while (command[0]?.includes('=')) {
      const [name = '', ...value] = (command.shift() ?? '').split('=');
      env[name] = value.join('=');
    }
  }
  return { file, name: keys.get('Name'), version: keys.get('X-AppImage-Version'), command, env };
}

function mainGroup(text: string): Map<string, string> {
  const group = text.split(/^\[/m).find((part) => part.startsWith('Desktop Entry]')) ?? '';
  return new Map([...group.matchAll(/^([\w-]+) *= *(.*)/gm)].map(([, key = '', value = '']) => [key, value.trim()]));
}

/** Splits a command as the Desktop Entry Specification does, which is not as a shell would. */
export function wordsOf(exec: string): string[] {
  const line = exec.replaceAll('\\\\', '\\');
  const words = line.match(/(?:"(?:\\.|[^"\\])*"|[^\s"])+/g) ?? [];
  return words
    .filter((word) => !/^%[a-zA-Z]$/.test(word))
    .map((word) => word.replace(/\\(.)|"/g, '$1').replaceAll('%%', '%'));
}
