// Playwright, on the same browser and the same page.
import { chromium, type Page } from '@playwright/test';
import { findBrowser } from '../../harness/browser/find.ts';
import { serveFiles } from './serve.ts';

export const executablePath = findBrowser({});
/** Playwright's clock makes every frame this long. */
export const FRAME_MS = 16;

export interface Game {
  root: string;
  entry: string;
}

export interface PeerOptions {
  /** Runs before the page's first script. Without it, Playwright's clock is installed and paused. */
  script?: string;
  args?: string[];
}

/** Opens the game at 1280×720 with other origins blocked, and gives the page to `use`. */
export async function withPage<T>(game: Game, use: (page: Page) => Promise<T>, options: PeerOptions = {}): Promise<T> {
  const server = await serveFiles(game.root);
  const args = ['--enable-unsafe-swiftshader', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  const browser = await chromium.launch({ executablePath, args: [...args, ...(options.args ?? [])] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(0);
    if (options.script) await page.addInitScript(options.script);
    else await page.clock.pauseAt(0);
    await page.goto(`${server.origin}/${game.entry}`);
    return await use(page);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Calls `step` until the game's `ready` expression holds. `refs` become globals. */
export async function untilReady(page: Page, { refs = {}, ready }, step = () => page.clock.runFor(FRAME_MS)) {
  for (const [name, js] of Object.entries(refs)) await page.evaluate(`(async () => { window.${name} = ${js}; })()`);
  while (!(await page.evaluate(`window.state && ${ready}`))) await step();
}
