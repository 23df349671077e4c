import { createReadStream } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import type { PackageInfo } from '../model/results.ts';
import { HarnessError } from '../support/errors.ts';
import { sha256 } from '../support/files.ts';
import { ownedTempDir } from '../support/process.ts';
import { hashStream } from '../support/versions.ts';
import { readBundle } from './bundle.ts';
import { readAt } from './bytes.ts';
import { Contents } from './contents.ts';
import { readDesktopEntry } from './desktop-entry.ts';
import { type Entry, findEntry, isPage } from './entry.ts';
import type { Label } from './formats/format.ts';
import { programKind } from './program.ts';
import { relocateScripts } from './relocate.ts';
import { about, asRefusal, type Unpacked, unpack } from './unpack.ts';

/** An artifact, unpacked and inspected. */
export interface Package {
  info: PackageInfo;
  contents: Contents;
  entry: Entry;
  /** Its `Depends`, if it is a Debian package. */
  depends?: string;
  /** It is a lone script, which runs where it lies. */
  inPlace: boolean;
  /** It ships Chromium's own files. */
  hasChromium: boolean;
  warnings: string[];
  remove(): Promise<void>;
}

const SYSTEMS: Record<string, string> = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };

export async function openPackage(file: string, executable?: string): Promise<Package> {
  const folder = await ownedTempDir('package');
  try {
    // Its real path, which is the one that the app will see in its own URLs.
    const root = path.join(await realpath(folder.path), 'files');
    const unpacked = await unpack(file, root);
    const inspected = await inspect(unpacked, root, executable).catch((error) => {
      throw about(file, asRefusal(error));
    });
    return { ...inspected, remove: folder.remove };
  } catch (error) {
    await folder.remove();
    throw error;
  }
}

/** Refuses a package that this machine cannot run. */
export function assertRunsHere({ info }: Package): void {
  const { platform, arch } = info;
  const is32On64 = arch === 'ia32' && process.arch === 'x64';
  const otherArch = arch !== undefined && arch !== process.arch && !is32On64;
  if (platform === 'web' || (platform === process.platform && !otherArch)) return;
  const system = (SYSTEMS[platform] ?? platform) + (arch ? ` on ${arch}` : '');
  const problem = `is for ${system}. It was unpacked and inspected, but not run: verify it on ${system}.`;
  throw about(info.artifact, new HarnessError('bad_package', problem));
}

async function inspect(unpacked: Unpacked, root: string, executable?: string): Promise<Omit<Package, 'remove'>> {
  const { artifact, format, label, warnings } = unpacked;
  const contents = await (label.inPlace ? Contents.of(label.inPlace, ['node_modules', '.git']) : Contents.of(root));
  const [desktop, bundle, manifest] = [
    await readDesktopEntry(contents),
    await readBundle(contents),
    await readManifest(contents),
  ];
  const labels: Label[] = [label, bundle ?? {}, manifest, desktop ?? {}];
  const name =
    labels.find((each) => each.name)?.name ?? path.basename(artifact.path).replace(format.extension ?? '', '');
  const version = labels.find((each) => each.version)?.version;

  const entry = await findEntry(contents, {
    executable: executable ?? label.executable,
    packageName: name,
    desktop,
    bundle,
  });
  const program = entry.external ? undefined : programKind(await readAt(contents.pathOf(entry.name), 0, 20));
  const scriptsRunOn = bundle ? 'darwin' : process.platform === 'win32' ? 'linux' : process.platform;
  const nativeTo = format.platform ?? program?.platform ?? scriptsRunOn;
  const info: PackageInfo = {
    artifact: artifact.path,
    sha256: artifact.isFolder ? await hashFolder(contents) : await hashStream(createReadStream(artifact.path)),
    format: format.name,
    name,
    version,
    platform: isPage(entry) && (executable || !format.platform) ? 'web' : nativeTo,
    arch: program?.arch,
    entry: entry.name,
    files: contents.names.length,
  };
  if (format.platform === 'linux') warnings.push(...(await relocateScripts(contents)));
  const hasChromium = contents.endingWith('icudtl.dat').length > 0;
  return { info, contents, entry, hasChromium, depends: label.depends, inPlace: label.inPlace !== undefined, warnings };
}

/** The package.json of an Electron or NW.js app, or of a web build. */
async function readManifest(contents: Contents): Promise<Label> {
  const [file] = contents.find(
    /(^|\/)(resources\/app(\.asar)?|package\.nw)\/package\.json$|^([^/]+\/)?package\.json$/i,
  );
  if (!file) return {};
  const { name, productName, version } = JSON.parse(await contents.text(file));
  return { name: productName ?? name, version };
}

/** A folder has no bytes of its own: this is the hash of its files' hashes and names. */
async function hashFolder(contents: Contents): Promise<string> {
  const lines: string[] = [];
  for (const name of contents.names.sort()) lines.push(`${await contents.hash(name)}  ${name}\n`);
  return sha256(lines.join(''));
}
