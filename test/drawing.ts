// The drawing probe alone, in real pages.
import { build } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { findBrowser } from '../harness/browser/find.ts';
import { isRoot, PLAY_FLAGS } from '../harness/browser/flags.ts';
import { repo } from './project.ts';

async function bundle(contents, globalName) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: repo },
    bundle: true,
    write: false,
    globalName,
  });
  return outputFiles[0].text;
}

/** A page for each way of drawing. In each, `drawing` is the probe (if any) and `calls` is test/games/calls. */
export async function openWorlds() {
  const [probe, calls, browser] = await Promise.all([
    bundle("export * from './probes/draw/index.ts'", 'probe'),
    bundle("export * from './test/games/calls/play.js'; export * from './test/games/calls/dots.js'", 'calls'),
    puppeteer.launch({
      executablePath: findBrowser({}),
      headless: 'shell',
      pipe: true,
      args: [...PLAY_FLAGS, ...(isRoot() ? ['--no-sandbox'] : [])],
    }),
  ]);
  async function open(hold) {
    const page = await browser.newPage();
    const install = `${probe}; var leaks = [];
      drawing = probe.installDrawing({ hold: ${hold}, stepped: true, leak: (kind) => leaks.push(kind) });`;
    await page.evaluate(`var drawing; ${hold === undefined ? '' : install}; ${calls}; 0`);
    return page;
  }
  const [held, always, untouched] = await Promise.all([true, false, undefined].map(open));
  return { held, always, untouched, open, close: () => browser.close() };
}
