import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parse } from 'plist';
import { messageOf } from '../support/errors.ts';
import type { Contents } from './contents.ts';
import { damaged } from './refusals.ts';

/** What a macOS app says of itself. */
export interface Bundle {
  file: string;
  name?: string;
  version?: string;
  executable: string;
}

/** The outermost bundle: an Electron app has its helpers' bundles inside it. */
export async function readBundle(contents: Contents): Promise<Bundle | undefined> {
  const [file] = contents.find(/\.app\/Contents\/Info\.plist$/);
  if (!file) return undefined;
  try {
    const info = parse(await buffer(contents.read(file))) as Record<string, string | undefined>;
    return {
      file,
      name: info.CFBundleName ?? info.CFBundleDisplayName,
      version: info.CFBundleShortVersionString ?? info.CFBundleVersion,
      executable: `${path.posix.dirname(file)}/MacOS/${info.CFBundleExecutable}`,
    };
  } catch (error) {
    throw damaged(`${file}: ${messageOf(error)}`);
  }
}
