import path from 'node:path';

export function pathFolders(env: NodeJS.ProcessEnv = process.env): string[] {
  return (env.PATH ?? '').split(path.delimiter).filter(Boolean);
}

/** Where programs of these names would be in these folders, all those of the first name first. */
export function programPaths(names: string[], folders: string[], platform: string = process.platform): string[] {
  const suffix = platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name + suffix)));
}
