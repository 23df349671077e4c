import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { baselineFile, baselineStem, stemOf } from '../../harness/visual/baselines.ts';
import { checkPicture } from '../../harness/visual/check.ts';
import { countDifferences } from '../../harness/visual/compare.ts';
import { encode } from '../../harness/visual/picture.ts';
import { changedRegions } from '../../harness/visual/regions.ts';
import test from '../ava.ts';
import { project } from '../project.ts';

const screen = { width: 40, height: 30, scale: 1 };
const baseline = baselineFile(baselineStem({ name: 'menu' }, 'title', screen));
const originFile = baseline.replace(/png$/, 'json');

function png(dots = [], { width, height } = screen) {
  const data = Buffer.alloc(width * height * 4, Buffer.from([20, 30, 40, 255]));
  for (const [x, y, level = 255] of dots) data[(y * width + x) * 4] = level;
  return encode({ width, height, data });
}

async function check(t, files, actual, { masks = {}, ...options } = {}) {
  const saved = [];
  const finding = await checkPicture({
    root: project(t, files),
    name: 'title',
    baseline,
    actual,
    threshold: 0,
    maxDiffPixels: 0,
    masks: async () => masks,
    maker: async () => ({ browser: 'Chrome/2', renderer: 'Soft' }),
    include() {},
    save: async (side) => saved.push(side) && side,
    ...options,
  });
  return { ...finding, saved: saved.sort() };
}

test('equal bytes are neither decoded nor saved', async (t) => {
  const undecodable = Buffer.from('not a picture');
  t.like(await check(t, { [baseline]: undecodable }, undecodable), { status: 'match', saved: [] });
});

test('at threshold 0, one level of one channel counts, whatever the colour', (t) => {
  const channel = fc.integer({ min: 0, max: 254 });
  const pixel = (rgb) => ({ width: 1, height: 1, data: Buffer.from([...rgb, 255]) });
  const counts = (rgb, which) =>
    countDifferences(pixel(rgb), pixel(rgb.with(which, rgb[which] + 1)), { threshold: 0 }) === 1;
  const property = fc.property(fc.tuple(channel, channel, channel), fc.nat(2), counts);
  t.notThrows(() => fc.assert(property, { seed: 1, numRuns: 5000 }));
});

test('a mismatch lists its regions and saves three pictures, unless it is within the tolerance', async (t) => {
  const files = { [baseline]: png() };
  const actual = png([
    [1, 2],
    [3, 3],
    [38, 28, 21],
  ]);
  const found = await check(t, files, actual);
  t.like(found, { status: 'mismatch', diffPixels: 3, saved: ['actual', 'diff', 'expected'] });
  t.regex(found.detail, /3 pixels: 3×2 at \(1, 2\), 1×1 at \(38, 28\)$/);
  t.is((await check(t, files, actual, { maxDiffPixels: 2 })).status, 'mismatch');
  t.like(await check(t, files, actual, { maxDiffPixels: 3 }), { status: 'match', saved: [] });
  t.is((await check(t, files, actual, { threshold: 0.05 })).diffPixels, 2);
});

test('regions hold every changed pixel, and stay few', (t) => {
  const size = { width: 97, height: 120 };
  const holdsAll = (pixels) => {
    const changed = new Set(pixels);
    const regions = changedRegions(size, (pixel) => changed.has(pixel));
    const isIn = (x, y) => regions.some((r) => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height);
    return regions.length <= 12 && pixels.every((pixel) => isIn(pixel % 97, Math.floor(pixel / 97)));
  };
  const pixels = fc.array(fc.nat(97 * 120 - 1), { maxLength: 60, size: 'max' });
  t.notThrows(() => fc.assert(fc.property(pixels, holdsAll), { seed: 1 }));
});

test('a mask covers where its subject is and was, for as long as the routine has it', async (t) => {
  const at = (x, y) => [{ x, y, width: 1, height: 1 }];
  const origin = JSON.stringify({ browser: 'Chrome/2', masks: { Clock: at(5, 5) } });
  const files = { [baseline]: png([[5, 5]]), [originFile]: origin };
  t.is((await check(t, files, png([[9, 9]]), { masks: { Clock: at(9, 9) } })).status, 'match');
  t.is((await check(t, files, png([[9, 9]]), { masks: { Other: at(9, 9) } })).diffPixels, 1);
  t.regex((await check(t, files, png([[9, 9]]), { masks: { Clock: [] } })).detail, /mask Clock matched nothing/);
  const all = await check(t, files, png(), { masks: { Sky: [{ x: -5, y: -5, width: 99, height: 99 }] } });
  t.like(all, { status: 'mismatch', detail: 'the masks of "title" leave nothing to compare' });
});

test('another size, browser or renderer has its own message', async (t) => {
  const detail = async (origin, actual = png([[1, 1]])) =>
    (await check(t, { [baseline]: png(), [originFile]: JSON.stringify(origin) }, actual)).detail;
  t.regex(await detail({}, png([], { width: 41, height: 30 })), /changed size: it is 41×30, and its baseline is 40×30/);
  t.regex(await detail({ browser: 'Chrome/1' }), /another browser.*Chrome\/1 made it, and this is Chrome\/2/);
  t.regex(await detail({ browser: 'Chrome/2', renderer: 'GPU' }), /another renderer.*GPU made it/);
  t.notRegex(await detail({ browser: 'Chrome/2', renderer: 'Soft' }), /another/);
});

test('a baseline that is no picture is named as what it is, and can be replaced', async (t) => {
  const huge = Buffer.from(png());
  huge.writeUInt32BE(2 ** 30, 16);
  const baselines = [
    ['version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n', /Git LFS pointer/],
    ['', /corrupt: the file is empty/],
    [readFileSync(import.meta.filename), /corrupt: it is not a PNG/],
    [png().subarray(0, -20), /is corrupt/],
    [huge, /limit of 64 megapixels/],
  ];
  for (const [content, message] of baselines) {
    const found = await check(t, { [baseline]: content }, png());
    t.like(found, { status: 'corrupt', saved: ['actual'] });
    t.regex(found.detail, message);
  }
  t.like(await check(t, {}, png()), { status: 'missing', saved: ['actual'], origin: { browser: 'Chrome/2' } });
});

test('any name gives a baseline inside the folder, and no other path passes for one', (t) => {
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('..', '../x', 'C:\\x', '.'));
  const isInside = (routine, label, picture) => {
    const stem = baselineStem({ name: routine, case: label }, picture, { ...screen, scale: 2.75 });
    return stemOf(baselineFile(stem)) === stem;
  };
  t.notThrows(() => fc.assert(fc.property(name, fc.option(name, { nil: undefined }), name, isInside), { seed: 1 }));
  t.is(stemOf('design/tests/baselines/../../x.1x1.linux.png'), undefined);
  t.is(stemOf('design/tests/baselines/menu/notes.png'), undefined);
});
