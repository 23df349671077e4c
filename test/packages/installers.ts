// Real installers, made by the tools that make them for real. Each takes a folder and answers with the file's path.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../project.ts';

export function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, stdio: 'pipe' });
}

/** A folder with these files. Scripts and programs may be run. */
export function tree(dir, files) {
  mkdirSync(dir, { recursive: true });
  writeFiles(dir, files);
  for (const [name, content] of Object.entries(files)) {
    if (/^(#!|.ELF)/.test(content.toString())) chmodSync(path.join(dir, name), 0o755);
  }
  return dir;
}

export function deb(dir, { compression = 'gzip', depends = '' } = {}) {
  const fields = [
    'Package: combo',
    'Version: 1.2.3',
    'Architecture: all',
    'Maintainer: game-harness',
    'Description: A game',
  ];
  if (depends) fields.push(`Depends: ${depends}`);
  writeFiles(dir, { 'DEBIAN/control': `${fields.join('\n')}\n` });
  run(dir, 'dpkg-deb', '--root-owner-group', `-Z${compression}`, '--build', dir, `${dir}.deb`);
  return `${dir}.deb`;
}

/** Any program can stand where the runtime does, since the harness never runs it. */
export function appImage(dir) {
  run(dir, 'mksquashfs', dir, `${dir}.squashfs`, '-quiet', '-no-progress', '-noappend', '-processors', '1');
  const decoy = Buffer.from('hsqs'.repeat(40));
  writeFileSync(`${dir}.AppImage`, Buffer.concat([readFileSync('/bin/true'), decoy, readFileSync(`${dir}.squashfs`)]));
  rmSync(`${dir}.squashfs`);
  return `${dir}.AppImage`;
}

export function zip(dir) {
  run(dir, 'zip', '-qry', `${dir}.zip`, '.');
  return `${dir}.zip`;
}

export function tar(dir, extension = 'tar.gz') {
  run(dir, 'tar', '-caf', `${dir}.${extension}`, '.');
  return `${dir}.${extension}`;
}

/** With `inner`, the app is one archive among the installer's own files, as electron-builder makes it. */
export function nsis(dir, { inner = false } = {}) {
  if (inner) run(dir, '7z', 'a', '-mx1', `${dir}.7z`, '.');
  const files = inner ? ['InitPluginsDir', `File /oname=$PLUGINSDIR\\app-64.7z "${dir}.7z"`] : [`File /r "${dir}/*"`];
  const script = [`OutFile "${dir}.exe"`, 'Section', 'SetOutPath $INSTDIR', ...files, 'SectionEnd'];
  writeFileSync(`${dir}.nsi`, script.join('\n'));
  run(dir, 'makensis', '-V1', `${dir}.nsi`);
  return `${dir}.exe`;
}

/** The first part of a file, as a download that broke off leaves it. */
export function truncated(file, fraction) {
  const bytes = readFileSync(file);
  const short = path.join(path.dirname(file), `short-${path.basename(file)}`);
  writeFileSync(short, bytes.subarray(0, Math.floor(bytes.length * fraction)));
  return short;
}
