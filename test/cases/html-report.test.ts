// The page is opened from disk in a real browser, by Playwright, after its folder has been moved.
import { readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect as playwrightExpect } from '@playwright/test';
import { approve, report, run } from '../../dist/index.js';
import { findBrowser } from '../../harness/browser/find.ts';
import test from '../ava.ts';
import { harness, project, writeFiles } from '../project.ts';
import { fallsShort, schemaErrors, walker, walks } from '../results.ts';

const expect = playwrightExpect.configure({ timeout: 30_000 });
const MARKUP = `</script><img src=x onerror="window.ran=1"><!-- ]]> &amp; '|\``;
const AWKWARD = `${MARKUP}\x1b[2J\0\ud800`;
const SPELLED_OUT = `${MARKUP}\\x1b[2J\\x00`;

const routines = {
  'routines/walks.yaml': walks,
  'routines/short.yaml': fallsShort,
  'routines/look.yaml': 'steps: [{ wait: 1f }, { matchScreenshot: start }]\n',
  'routines/typo.yaml': 'steps:\n  - kye: Space\n',
  'routines/awkward.json': JSON.stringify({
    name: AWKWARD,
    steps: [{ eval: `console.log(${JSON.stringify(AWKWARD)})` }, { screenshot: AWKWARD }, { keyDown: 'Space' }],
    until: { frames: 5 },
  }),
};

async function open(t, file) {
  const browser = await chromium.launch({ executablePath: findBrowser({}) });
  t.teardown(() => browser.close());
  const page = await browser.newPage({ colorScheme: 'light' });
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, trouble };
}

async function playSuite(t) {
  const dir = project(t, { ...walker, ...routines });
  await run({ cwd: dir, names: ['look'] });
  await approve({ cwd: dir });
  writeFiles(dir, { 'game.js': walker['game.js'].replace('30, 10, 10', '30, 10, 11') });
  const played = await harness(dir, [
    'run',
    '--json',
    ...['html', 'junit', 'terminal', 'github'].map((name) => `--reporter=${name}`),
  ]);
  const folder = path.join(dir, 'moved #1 é');
  renameSync(played.json.suite.folder, folder);
  return { played, folder };
}

const loadedWidth = (image) => image.evaluate((element) => element.decode().then(() => element.naturalWidth));

test('the report of a suite can be read, filtered and scrubbed by keyboard, and text stays text', async (t) => {
  const { played, folder } = await playSuite(t);
  t.deepEqual(schemaErrors(played.json), []);
  const { page, trouble } = await open(t, path.join(folder, 'index.html'));
  const names = page.locator('nav a:visible .name');
  const card = (name) => page.getByRole('region', { name });

  await expect(page.locator('h1 span')).toHaveText(['3 failed', '1 not judged', '1 passed']);
  await expect(names).toHaveText([`${SPELLED_OUT}\\ud800`, 'look', 'short', 'typo', 'walks']);
  await expect(card('Errors')).toContainText(/game\.js:8:\d+ in frame.*null\.jump\(\)/);
  await page.getByText('Console', { exact: true }).click();
  await expect(page.locator('details[open] td').last()).toContainText(SPELLED_OUT);
  t.is(await loadedWidth(card('Screenshots').locator('img')), 160);

  await page.keyboard.press('j');
  const picture = card('Picture: start');
  await expect(picture.locator('.regions rect')).toHaveCount(1);
  await expect(picture).toContainText('10×1 at (8, 48)');
  await picture.getByRole('slider').press('End');
  await expect(picture.locator('img.expected')).toHaveCSS('clip-path', /^inset\(0px 0%/);
  await picture.getByRole('button', { name: 'Side by side' }).press('Enter');
  t.deepEqual(await Promise.all((await picture.locator('img').all()).map(loadedWidth)), [160, 160, 160]);

  await page.keyboard.press('j');
  await expect(card('Routine').locator('.failing')).toHaveText('- assert: S.x === 99');
  await expect(card('Timeline').locator('.row.failed')).toContainText('assert');
  const shown = card('Filmstrip').locator('.screen img');
  const reading = card('Timeline').locator('.plot output');
  await expect(shown).toHaveAttribute('alt', /frame 11$/);
  await expect(reading).toHaveText('20');
  const scrubber = page.getByRole('slider', { name: 'Filmstrip frame' });
  await scrubber.press('Home');
  await scrubber.press('ArrowRight');
  await expect(shown).toHaveAttribute('alt', /frame 1$/);
  await expect(reading).toHaveText('2');
  await expect(card('Routine').locator('.playing')).toContainText('ArrowRight');
  t.is(await loadedWidth(shown), 160);
  await page.locator('summary', { hasText: 'Verified files' }).press('Enter');
  await expect(page.locator('details[open]')).toContainText(played.json.runs[2].revision['game.js'].slice(0, 16));

  await page.getByRole('button', { name: 'Not judged' }).press('Space');
  await expect(names).toHaveText(['typo']);
  await expect(card('Why there is no verdict')).toContainText('> 2 |   - kye: Space');
  await page.getByRole('button', { name: 'All' }).press('Space');
  await page.keyboard.press('/');
  await page.keyboard.type('walk');
  await expect(names).toHaveText(['walks']);

  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(245, 246, 249)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(13, 15, 21)');
  t.is(await page.evaluate('window.ran'), undefined);
  t.deepEqual(trouble, []);

  const xml = JSON.stringify(readFileSync(path.join(folder, 'junit.xml'), 'utf8'));
  const cases =
    await page.evaluate(`[...new DOMParser().parseFromString(${xml}, 'text/xml').querySelectorAll('testcase, parsererror')]
    .map((each) => [each.getAttribute('name'), each.firstElementChild.tagName, each.lastElementChild.textContent])`);
  t.deepEqual(
    cases.map(([name, outcome]) => [name, outcome]),
    [
      ['typo', 'error'],
      [`${SPELLED_OUT}\\ud800`, 'failure'],
      ['look', 'failure'],
      ['short', 'failure'],
      ['walks', 'system-out'],
    ],
  );
  t.true(cases[1][2].includes(`info: ${SPELLED_OUT}`));
  t.true(played.stderr.includes(SPELLED_OUT) && !played.stderr.includes('\x1b'), 'and so on a terminal');
});

test('harness report films a failure afterwards, but only on the files that failed', async (t) => {
  const dir = project(t, { ...walker, 'routines/short.yaml': fallsShort });
  await t.throwsAsync(report({ cwd: dir }), { message: /There are no results/ });
  const [{ result, reportPath }] = (await run({ cwd: dir })).runs;
  const filmstrip = () => JSON.parse(readFileSync(reportPath, 'utf8')).result.filmstrip;
  t.is(result.filmstrip, undefined);

  writeFiles(dir, { 'routines/short.yaml': `# edited\n${fallsShort}` });
  const { file } = await report({ cwd: dir });
  t.is(filmstrip(), undefined);
  t.false(readFileSync(file, 'utf8').includes('# edited'), 'it shows the routine as it ran');

  writeFiles(dir, { 'routines/short.yaml': fallsShort });
  t.is((await harness(dir, ['report', '--no-open'])).stdout.trim(), file);
  t.deepEqual(
    filmstrip().map(({ frame }) => frame),
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
  );
  t.deepEqual(readFileSync(filmstrip().at(-1).path), readFileSync(result.screenshots[0].path));
  t.notDeepEqual(readFileSync(filmstrip()[5].path), readFileSync(result.screenshots[0].path));
});
