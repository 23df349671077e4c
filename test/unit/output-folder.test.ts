import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import {
  addingTo,
  commandFolders,
  newCommandFolder,
  openCommandFolder,
  pruneCommandFolders,
  sealCommandFolder,
} from '../../harness/run/suite/output-folder.ts';
import test from '../ava.ts';
import { project, writeFiles } from '../project.ts';

async function command(outDir, second, { finished = true } = {}) {
  const folder = newCommandFolder(outDir, new Date(second * 1000));
  await openCommandFolder(folder);
  writeFiles(folder, { '1-walk/report.json': '{}', '1-walk/film/film-3.png': '' });
  if (finished) await sealCommandFolder(folder);
  return folder;
}

test('the newest 20 commands are kept, and nothing goes that we did not write', async (t) => {
  const outDir = project(t, { 'notes.txt': '', '1960-01-01T00-00-00-000Z-abcd/1-walk/report.json': 'downloaded' });
  const annotated = await command(outDir, 1);
  writeFiles(annotated, { '1-walk/mine.png': '' });
  const running = await command(outDir, 2, { finished: false });
  const killed = await command(outDir, 3, { finished: false });
  writeFiles(killed, { '.written.json': JSON.stringify({ pid: spawnSync(process.execPath, ['-v']).pid }) });
  const viewed = await command(outDir, 4);
  await addingTo(viewed, async () => writeFiles(viewed, { 'index.html': '' }));
  const newest = [];
  for (let second = 10; second < 30; second++) newest.unshift(await command(outDir, second));

  await Promise.all([pruneCommandFolders(outDir), pruneCommandFolders(outDir)]);

  const downloaded = path.join(outDir, '1960-01-01T00-00-00-000Z-abcd');
  t.deepEqual(await commandFolders(outDir), [...newest, running, annotated, downloaded]);
  t.deepEqual(readdirSync(annotated, { recursive: true }), ['1-walk', path.join('1-walk', 'mine.png')]);
  for (const folder of [newest.at(-1), running, downloaded])
    t.true(existsSync(path.join(folder, '1-walk/report.json')));
  t.true(existsSync(path.join(outDir, 'notes.txt')));
  t.false(existsSync(path.join(outDir, '.gitignore')), 'the folder was not ours');
});

test('a folder that we make keeps itself out of git', async (t) => {
  const outDir = path.join(project(t), 'design/tests/reports');
  await command(outDir, 1);
  t.true(existsSync(path.join(outDir, '.gitignore')));
});
