// Every YAML block of the manual. Its first line says what it is:
//   # harness.yaml          settings, which are validated
//   # routines/NAME.yaml    a routine, which is played against the sample game and must pass
//   # any/other/path.yml    someone else's format, which is only parsed
// Any other block is validated as a routine, or as a routine's steps when it is a list.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { parse } from 'yaml';
import { check } from '../../harness/operations/check.ts';
import test from '../ava.ts';
import { harness, project, repo } from '../project.ts';

const blocks = globSync(['README.md', 'design/docs/**/*.md'], { cwd: repo }).flatMap((page) => {
  const markdown = readFileSync(path.join(repo, page), 'utf8');
  return [...markdown.matchAll(/^( *)```ya?ml\r?\n([\s\S]*?)^ *```/gm)].map((match) => {
    const text = match[2].replace(new RegExp(`^${match[1]}`, 'gm'), '');
    const line = markdown.slice(0, match.index).split('\n').length;
    return { id: `${path.parse(page).name}-${line}`, text, named: /^# (\S+\.ya?ml)\s/.exec(text)?.[1] };
  });
});

const played = blocks.filter(({ named }) => named?.startsWith('routines/'));

/** A project that has the sample game wherever an example may look for it. */
function sampleProject(t, files) {
  const sample = globSync('design/games/combo/*', { cwd: repo }).map((file) => [
    file,
    readFileSync(path.join(repo, file)),
  ]);
  return project(t, {
    'harness.yaml': 'game: design/games/combo\noffline: true\n',
    ...Object.fromEntries(sample),
    ...files,
  });
}

test('every example is valid', async (t) => {
  const files = { 'routines/buy.yaml': 'params: { item: string }' };
  for (const { id, text, named } of blocks) {
    if (named === 'harness.yaml') files[`examples/${id}/harness.yaml`] = text;
    else if (named?.startsWith('routines/')) Object.assign(files, { [named]: text, [`examples/${id}.yaml`]: text });
    else if (named) t.notThrows(() => parse(text), id);
    else files[`examples/${id}.yaml`] = Array.isArray(parse(text)) ? `steps:\n${text}` : text;
  }
  const names = Object.keys(files).filter((file) => file.startsWith('examples/'));
  t.true(names.length > 20);
  t.is((await check({ cwd: sampleProject(t, files), names, hashes: false })).message, undefined);
});

test('every whole routine passes against the sample game', async (t) => {
  const files = {};
  for (const { id, text, named } of played) {
    t.is(files[named] ?? text, text, `${id}: another page has a different ${named}`);
    files[named] = text;
  }
  const { exit, json } = await harness(sampleProject(t, files), ['run', ...Object.keys(files), '--json']);
  t.deepEqual(
    json.runs.filter(({ result }) => result.status !== 'pass').map(({ result }) => result.verdict),
    [],
  );
  t.true(json.runs.length >= Object.keys(files).length);
  t.is(exit, 0);
});
