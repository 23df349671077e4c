import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { BuildFailure, BuildOptions } from 'esbuild';
import { HarnessError, messageOf } from './errors.ts';

export interface Compiled {
  code: string;
  /** Absolute path to the bytes of every file that went in. */
  inputs: Map<string, Uint8Array>;
}

/** Bundles a user's TypeScript module (a probe, a bot or a reporter) with what it imports. */
export async function compileModule(file: string, options: BuildOptions): Promise<Compiled> {
  const { build } = await import('esbuild');
  const absWorkingDir = path.dirname(file);
  try {
    const { outputFiles, metafile } = await build({
      ...options,
      entryPoints: [file],
      absWorkingDir,
      bundle: true,
      write: false,
      metafile: true,
      logLevel: 'silent',
    });
    const files = Object.keys(metafile.inputs).map((input) => path.resolve(absWorkingDir, input));
    const inputs = new Map(await Promise.all(files.map(async (input) => [input, await readFile(input)] as const)));
    return { code: outputFiles[0]?.text ?? '', inputs };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    const place = first?.location ? `${path.resolve(absWorkingDir, first.location.file)}:${first.location.line}` : file;
    throw new HarnessError('invalid_routine', `${place}: ${first?.text ?? messageOf(error)}`);
  }
}
