// Which of an app's windows is the game.
import { setTimeout as sleep } from 'node:timers/promises';
import escapeRegExp from 'escape-string-regexp';
import type { AppLink, AppWindow } from '../../browser/app-link.ts';
import { matcher } from '../../model/pattern.ts';
import type { Settings } from '../../model/settings.ts';
import { isLoopback, portOf } from '../../packaged/backend.ts';
import { lastWords, mainProcessErrors } from '../../packaged/symptoms.ts';
import { type App, failure, POLL_MS, START_MS } from './app.ts';

const SPLASH_NAME = /(^|\/)(splash|loading|loader|preloader)([-_ ]?screen)?(\/index)?(\.html?|\/|\.\.\.|…)?$/i;
/** A window of fewer pixels, with no canvas, may be a splash screen whatever its name. */
const SMALL_AREA = 640 * 480;
/** How long a window has to stay the best one. */
const SETTLE_MS = 300;

function isSplash({ url, title }: AppWindow): boolean {
  return SPLASH_NAME.test(url.replace(/[?#].*/, '')) || SPLASH_NAME.test(title);
}

function isDoubtful({ width, height, hasCanvas }: AppWindow): boolean {
  return !hasCanvas && width * height < SMALL_AREA;
}

/** The largest of the windows that `wanted` names, or with no such setting, of those that are no splash screen. */
export function bestWindow(windows: AppWindow[], wanted: string | undefined): AppWindow | undefined {
  const isWanted = (each: AppWindow): boolean =>
    wanted === undefined ? !isSplash(each) : [each.title, each.url].some(matcher(wanted));
  return windows.filter(isWanted).sort((a, b) => b.width * b.height - a.width * a.height)[0];
}

/** A `window` setting that finds this window again in a later start, whose port and temporary folder will differ. */
export function patternOf({ url }: AppWindow): string {
  const parts = url.replace(/[?#].*/, '').split(/harness-package-\w+|(?<=\/\/[^/]+:)\d+/);
  return `/^${parts.map(escapeRegExp).join('[^/]+')}([?#]|$)/`;
}

/** Waits until the game's window has loaded. */
export async function gameWindow(app: App, link: AppLink, settings: Settings): Promise<AppWindow> {
  const { window: wanted, hangMs, maxWallMs = Number.POSITIVE_INFINITY } = settings;
  const deadline = app.startedAt + Math.min(Math.max(START_MS, hangMs), maxWallMs);
  let leader = { key: '', since: 0 };
  for (;;) {
    await app.assertRunning();
    const windows = await app.ask(link.windows());
    const now = performance.now();
    const best = bestWindow(windows, wanted);
    const key = best?.isLoaded ? best.id + best.url : '';
    if (key !== leader.key) leader = { key, since: now };

    if (best?.isLoaded) {
      const settleMs = wanted !== undefined ? 0 : isDoubtful(best) ? hangMs : SETTLE_MS;
      if (now - leader.since >= settleMs || now > deadline) return ownWindow(app, best);
    } else {
      const [error] = mainProcessErrors(app.output);
      if (error && now - app.startedAt > hangMs) throw failure(error);
      if (now > deadline) throw failure(whyNone(windows, best, wanted) + lastWords(app.output), 'hang');
    }
    await sleep(POLL_MS);
  }
}

/** A package that still points at the dev server plays well on the machine that built it. */
async function ownWindow(app: App, window: AppWindow): Promise<AppWindow> {
  const url = new URL(window.url);
  if (!url.protocol.startsWith('http') || !isLoopback(url) || (await app.family?.holdsPort(portOf(url)))) return window;
  throw failure(`The game's window opens ${url.origin}, which the app does not serve. Is that the dev server?`);
}

function whyNone(windows: AppWindow[], best: AppWindow | undefined, wanted: string | undefined): string {
  if (best) return `The window ${best.url} never finished loading.`;
  if (windows.length === 0) return 'The app opened no window.';
  const seen = windows.map(({ title, url }) => `"${title}" (${url})`).join(', ');
  if (wanted !== undefined) return `No window has "${wanted}" in its title or URL. There is only ${seen}.`;
  return `The app never got past its splash screen, ${seen}. If that is the game, name it with the \`window\` setting.`;
}
