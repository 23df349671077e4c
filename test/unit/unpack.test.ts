import { randomBytes } from 'node:crypto';
import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createPackageWithOptions } from '@electron/asar';
import { pack } from 'tar-stream';
import { wordsOf } from '../../harness/packaged/desktop-entry.ts';
import { checkExpected } from '../../harness/packaged/expected.ts';
import { assertRunsHere, openPackage } from '../../harness/packaged/package.ts';
import { Tally } from '../../harness/packaged/refusals.ts';
import { sha256 } from '../../harness/support/files.ts';
import test from '../ava.ts';
import { appImage, deb, nsis, run, tar, tree, truncated, zip } from '../packages/installers.ts';
import { project } from '../project.ts';

const SCRIPT = '#!/bin/sh\n';
const desktop = (exec) =>
  `[Desktop Entry]\nName=Combo\nExec=${exec}\nX-AppImage-Version=2.0\n[Desktop Action x]\nExec=other\n`;
const folder = (t, files) => tree(path.join(project(t), 'my game'), files);

async function open(t, file, executable = undefined) {
  const opened = await openPackage(file, executable);
  t.teardown(opened.remove);
  return opened;
}

const refused = (t, file, message, code = 'bad_package') => t.throwsAsync(openPackage(file), { message, code });

async function tarOf(t, entries) {
  const archive = pack();
  for (const entry of entries) archive.entry(entry, entry.type ? undefined : 'text');
  archive.finalize();
  const file = path.join(project(t), 'game.tar');
  writeFileSync(file, await buffer(archive));
  return file;
}

test('every archive format gives back the same files, modes and links', async (t) => {
  const dir = folder(t, { 'game/combo': SCRIPT, 'game/data/café level.json': '{}' });
  symlinkSync('data/café level.json', path.join(dir, 'game/first'));
  const tars = ['tar', 'tar.gz', 'tar.xz', 'tar.bz2', 'tar.zst'].map((extension) => tar(dir, extension));
  const artifacts = [dir, zip(dir), ...tars, appImage(dir)];
  for (const file of artifacts) {
    const { contents, entry, info } = await open(t, file);
    t.deepEqual(contents.names.sort(), ['game/combo', 'game/data/café level.json', 'game/first'], file);
    t.is(await contents.text('game/first'), '{}');
    t.is(entry.name, 'game/combo');
    t.is(statSync(contents.pathOf(entry.name)).mode & 0o7111, 0o111);
    t.is(info.name, 'my game');
    if (file !== dir) t.is(info.sha256, sha256(readFileSync(file)));
  }
});

test("a .deb's installed paths lead to the unpacked copy, and links to this machine are left out", async (t) => {
  const launcher =
    '#!/bin/sh\nexec "/opt/My Game/combo" --app=file:///usr/share/combo/a "$X"/opt/My\\ Game /usr/bin/env\n';
  for (const compression of ['gzip', 'xz', 'zstd', 'none']) {
    const dir = folder(t, {
      'opt/My Game/launch': launcher,
      'usr/bin/.keep': '',
      'usr/share/combo/a': '',
      'usr/share/applications/a-handler.desktop': '[Desktop Entry]\nNoDisplay=true\nExec=handler\n',
      'usr/share/applications/combo.desktop': desktop('env MODE=a=b combo "--data=/opt/My Game/x" %U'),
    });
    symlinkSync('/opt/My Game/launch', path.join(dir, 'usr/bin/combo'));
    symlinkSync('/usr/share/common-licenses/MIT', path.join(dir, 'usr/share/combo/licence'));
    const { contents, entry, info, warnings } = await open(t, deb(dir, { compression }));
    const { root } = contents;
    t.like(info, { format: 'deb', name: 'combo', version: '1.2.3', platform: 'linux' });
    t.deepEqual(entry, { name: 'usr/bin/combo', args: [`--data=${root}/opt/My Game/x`], env: { MODE: 'a=b' } });
    t.is(realpathSync(contents.pathOf(entry.name)), `${root}/opt/My Game/launch`);
    t.is(await contents.text(entry.name), launcher.replace('"/opt', `"${root}/opt`).replace('///', `//${root}/`));
    t.is(await contents.hash('opt/My Game/launch'), sha256(launcher));
    t.regex(warnings[0], /Left out the link .*licence/);
  }
});

test('installers for other systems are inspected, and refused', async (t) => {
  const app = folder(t, {
    'package.json': '{"name":"combo","productName":"Combo","version":"3.1.0"}',
    'game.js': 'new',
    'a.node': 'x',
  });
  const windows = folder(t, {
    'Combo.exe': 'MZ',
    'Other.exe': 'MZ',
    'Uninstall Combo.exe': 'MZ',
    'resources/elevate.exe': 'MZ',
  });
  await createPackageWithOptions(app, path.join(windows, 'resources/app.asar'), { unpack: '*.node' });
  for (const inner of [false, true]) {
    const opened = await open(t, nsis(windows, { inner }));
    t.like(opened.info, { format: 'NSIS', name: 'Combo', version: '3.1.0', platform: 'win32', entry: 'Combo.exe' });
    t.throws(() => assertRunsHere(opened), { code: 'bad_package', message: /is for Windows.*inspected, but not run/ });
    t.is(await opened.contents.text('resources/app.asar/a.node'), 'x');
    t.like(await checkExpected(opened, { 'src/game.js': sha256('new') }), { matchesAgent: true });
    const stale = await t.throwsAsync(checkExpected(opened, { 'game.js': sha256('newer'), 'gone.js': sha256('') }));
    t.regex(stale.message, /is stale: .*resources\/app\.asar\/game\.js.*no such file/);
    t.deepEqual(
      stale.details.differing.map(({ diskHash }) => diskHash),
      [sha256('new'), null],
    );
  }

  const keys = { CFBundleName: 'Combo &amp; Co', CFBundleShortVersionString: '4.0', CFBundleExecutable: 'combo' };
  const plist = Object.entries(keys).map(([key, value]) => `<key>${key}</key><string>${value}</string>`);
  const mac = folder(t, {
    'Combo.app/Contents/Info.plist': `<plist version="1.0"><dict>${plist.join('')}</dict></plist>`,
    'Combo.app/Contents/MacOS/combo': SCRIPT,
    'Combo.app/Contents/Frameworks/Helper.app/Contents/Info.plist': '',
  });
  const bundles = [zip(mac), path.join(mac, 'Combo.app'), path.join(mac, 'Combo.app/Contents/MacOS/combo')];
  // 7-Zip reads an image's files as it does any archive's, so one of its own stands in for the image.
  symlinkSync('/Applications', path.join(mac, 'Applications'));
  symlinkSync('MacOS/combo', path.join(mac, 'Combo.app/Contents/Current'));
  run(mac, '7z', 'a', '-t7z', '-snl', `${mac}.dmg`, '.');
  const image = await open(t, `${mac}.dmg`);
  t.is(await image.contents.text('Combo.app/Contents/Current'), SCRIPT);
  t.false(readdirSync(image.contents.root).includes('Applications'));
  for (const { info } of [image, await open(t, bundles[0])]) {
    t.like(info, { name: 'Combo & Co', version: '4.0', platform: 'darwin', entry: 'Combo.app/Contents/MacOS/combo' });
  }
  for (const file of bundles.slice(1)) t.like((await open(t, file)).info, { version: '4.0', platform: 'darwin' });
});

test('of several files with an expected name, the loaded one decides', async (t) => {
  const opened = await open(t, folder(t, { 'index.html': '', 'game.js': 'old', 'backup/game.js': 'new' }));
  const expect = { 'game.js': sha256('new') };
  t.deepEqual(await checkExpected(opened, expect), { matchesAgent: true, notLoaded: ['game.js'] });
  await t.throwsAsync(checkExpected(opened, expect, { 'game.js': sha256('old') }), { code: 'stale_build' });
});

test('what starts the game is found, or the choice is left to the user', async (t) => {
  const entryOf = async (files, executable = undefined) => (await open(t, folder(t, files), executable)).info;
  t.like(await entryOf({ 'build/index.html': '', 'build/tools/serve': SCRIPT }), {
    entry: 'build/index.html',
    platform: 'web',
  });
  t.like(await entryOf({ 'index.html': '', 'bin/play': SCRIPT }), { entry: 'bin/play', platform: 'linux' });
  t.like(await entryOf({ 'index.html': '', play: SCRIPT }, 'index.html'), { platform: 'web' });
  t.like(await entryOf({ AppRun: SCRIPT, a: SCRIPT, 'a.desktop': desktop('a') }), { entry: 'AppRun', version: '2.0' });
  t.like(await entryOf({ play: SCRIPT, 'chrome-sandbox': SCRIPT, 'libx.so.1': SCRIPT }), { entry: 'play' });
  t.like(await entryOf({ a: SCRIPT, b: SCRIPT }, 'b'), { entry: 'b' });
  await refused(t, folder(t, { a: SCRIPT, b: SCRIPT }), /several programs: a, b.*--executable/, 'usage');
  await refused(t, folder(t, { 'readme.txt': '' }), /neither a program nor a page/);
  await refused(
    t,
    deb(folder(t, { 'usr/share/applications/a.desktop': desktop('/bin/sh') })),
    /names \/bin\/sh, which is not in/,
  );
  t.deepEqual(wordsOf(String.raw`"/opt/a b/c" --x="\\"q\\" 5%%" %F`), ['/opt/a b/c', '--x="q" 5%']);
});

test('a download that broke off is refused as such', async (t) => {
  const dir = folder(t, { AppRun: SCRIPT, noise: randomBytes(200_000) });
  const tars = ['tar', 'tar.gz', 'tar.xz'].map((extension) => tar(dir, extension));
  for (const file of [zip(dir), ...tars, appImage(dir), nsis(dir), deb(dir)]) {
    for (const fraction of [0, 0.6])
      await refused(t, truncated(file, fraction), /^short-my game.* is truncated or damaged/);
  }
  await refused(t, truncated(`${dir}.AppImage`, 0.05), /is truncated or damaged/);
  const flipped = readFileSync(`${dir}.zip`);
  flipped[100_000] ^= 1;
  writeFileSync(`${dir}.zip`, flipped);
  await refused(t, `${dir}.zip`, /is truncated or damaged/);
  await refused(t, path.join(dir, 'noise'), /none of the known formats/);
  await refused(t, path.join(dir, 'absent.deb'), /cannot be read/, 'usage');
});

test('no entry or link leaves the folder', async (t) => {
  const outside = project(t);
  const link = (name, linkname) => ({ name, linkname, type: 'symlink' });
  for (const entries of [
    [{ name: '../escaped' }],
    [{ name: 'a\\..\\..\\escaped' }],
    [{ name: `${outside}/escaped` }],
    [link('a', outside)],
    [link('a', outside), { name: 'a/escaped' }],
    [link('a/b', '../..')],
    [link('a', '.'), link('a/b', '..')],
    [{ name: 'a', linkname: `${outside}/harness.yaml`, type: 'link' }],
  ]) {
    await refused(t, await tarOf(t, entries), /is refused: .* leave the folder/);
  }
  t.false(existsSync(path.join(outside, 'escaped')));

  // Each of these looks harmless alone. Followed by the system, the second would be the parent folder.
  const { contents } = await open(t, await tarOf(t, [{ name: 'index.html' }, link('a', '.'), link('b', 'a/..')]));
  t.is(realpathSync(contents.pathOf('b')), contents.root);

  const dir = folder(t, { 'a/index.html': '', 'up.js': '' });
  run(path.join(dir, 'a'), 'zip', '-q', `${dir}-slip.zip`, 'index.html', '../up.js');
  await refused(t, `${dir}-slip.zip`, /the entry "..\/up.js" would leave/);
  symlinkSync('../..', path.join(dir, 'a/out'));
  for (const file of [dir, zip(dir), appImage(dir), deb(dir)])
    await refused(t, file, /the link ".*a\/out" to "..\/.." would leave/);
});

test('the limits are refused before anything is written', async (t) => {
  const dir = folder(t, { 'index.html': '' });
  truncateSync(path.join(dir, 'index.html'), 51 * 2 ** 30);
  await refused(t, dir, /limit of 50 GB/, 'limit');
  run(dir, 'sh', '-c', 'tar -c index.html | head -c 2048 > ../huge.tar');
  await refused(t, path.join(dir, '../huge.tar'), /limit of 50 GB/, 'limit');
  t.throws(() => new Tally().add(0, 1_000_001), { code: 'limit', message: /limit of 1,000,000/ });
});

test('a missing tool is named, with how to get it', async (t) => {
  const file = appImage(folder(t, { AppRun: SCRIPT }));
  const { PATH } = process.env;
  t.teardown(() => Object.assign(process.env, { PATH }));
  process.env.PATH = '';
  await refused(t, file, /needs unsquashfs.*apt install squashfs-tools/);
});
