// Watches a page without a probe. Chromium keeps what a page has logged and thrown, and replays it to a client that
// comes late, so nothing from before the first look is lost.

import type { Rect } from '../model/geometry.ts';
import type { LogLevel } from '../model/journal.ts';
import { orGiveUp } from '../support/abortable.ts';
import { type CDPSession, ignore, type Protocol } from './cdp.ts';
import { describeThrown, type Thrown } from './stack.ts';

export interface Testimony {
  thrown(error: Thrown): void;
  logged(level: LogLevel, text: string): void;
  loaded(url: string): void;
  notLoaded(url: string, reason: string): void;
  /** The browser's own complaint about the page, such as a violation of its Content Security Policy. */
  complained(text: string): void;
  crashed(): void;
}

const LEVELS: Record<string, LogLevel> = { error: 'error', assert: 'error', warning: 'warn', debug: 'debug' };

export async function witness(cdp: CDPSession, testimony: Testimony): Promise<void> {
  cdp.on('Runtime.exceptionThrown', ({ exceptionDetails }) => testimony.thrown(describeThrown(exceptionDetails)));
  cdp.on('Runtime.consoleAPICalled', ({ type, args }) => {
    testimony.logged(LEVELS[type] ?? 'info', args.map((arg) => arg.description ?? String(arg.value)).join(' '));
  });
  cdp.on('Log.entryAdded', ({ entry: { source, level, text, url } }) => {
    const [, reason] = /^Failed to load resource: (?:the server responded with a status of )?(.*)/s.exec(text) ?? [];
    if (reason && url) testimony.notLoaded(url, reason);
    else if (level === 'error' || source === 'rendering') testimony.complained(text.trim());
  });
  cdp.on('Network.responseReceived', ({ response }) => {
    if (response.status < 400) testimony.loaded(response.url);
  });
  cdp.on('Page.frameNavigated', ({ frame }) => tellOfFrame(frame, testimony));
  cdp.on('Inspector.targetCrashed', () => testimony.crashed());
  cdp.on('Page.javascriptDialogOpening', ({ type, message }) => {
    testimony.logged('info', `${type} (accepted): ${message}`);
  });
  const domains = ['Log', 'Runtime', 'Page', 'Network', 'Inspector'] as const;
  await Promise.allSettled(domains.map((domain) => cdp.send(`${domain}.enable`)));
}

export async function acceptDialogs(cdp: CDPSession): Promise<void> {
  cdp.on('Page.javascriptDialogOpening', ({ defaultPrompt }) => {
    cdp.send('Page.handleJavaScriptDialog', { accept: true, promptText: defaultPrompt }).catch(ignore);
  });
  await cdp.send('Page.enable').catch(ignore);
}

/** Tells of the files that the page had loaded before anyone watched. */
export async function recallLoads(cdp: CDPSession, testimony: Testimony): Promise<void> {
  const tree = await orGiveUp(cdp.send('Page.getResourceTree'));
  const frames = tree ? [tree.frameTree] : [];
  for (const { frame, resources, childFrames = [] } of frames) {
    tellOfFrame(frame, testimony);
    for (const { url, failed, canceled } of resources) if (!failed && !canceled) testimony.loaded(url);
    frames.push(...childFrames);
  }
}

/** Whether the page's next load ends in time. */
export async function pageLoaded(cdp: CDPSession, patienceMs: number): Promise<boolean> {
  const loaded = new Promise((resolve) => cdp.once('Page.loadEventFired', resolve));
  return (await orGiveUp(loaded, patienceMs)) !== undefined;
}

/** Undefined if the page is too busy to give one. */
export async function pictureOf(cdp: CDPSession, patienceMs: number): Promise<Buffer | undefined> {
  const shot = await orGiveUp(cdp.send('Page.captureScreenshot', { optimizeForSpeed: true }), patienceMs);
  return shot && Buffer.from(shot.data, 'base64');
}

/** Where the canvas is, in a picture's pixels, on a page that shows nothing else. Its edge is left out. */
export async function loneCanvas(cdp: CDPSession): Promise<Rect | undefined> {
  const expression = `(() => {
    const shown = [...document.querySelectorAll('canvas, img, svg, video, iframe')].filter((each) => each.getClientRects().length);
    const [canvas] = shown;
    if (shown.length !== 1 || canvas.tagName !== 'CANVAS' || document.body.innerText.trim()) return;
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [Math.max(left + canvas.clientLeft, 0) + 1, Math.max(top + canvas.clientTop, 0) + 1];
    const width = Math.min(left + canvas.clientWidth, visualViewport.width) - 1 - x;
    const height = Math.min(top + canvas.clientHeight, visualViewport.height) - 1 - y;
    const pixels = (length) => Math.floor(length * devicePixelRatio);
    if (width > 1 && height > 1) return { x: pixels(x), y: pixels(y), width: pixels(width), height: pixels(height) };
  })()`;
  return (await orGiveUp(cdp.send('Runtime.evaluate', { expression, returnByValue: true })))?.result.value;
}

/** Cuts a page off from every server but those that `isAllowed`. */
export async function cutOff(cdp: CDPSession, isAllowed: (url: string) => boolean): Promise<void> {
  cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
    const answer = isAllowed(request.url)
      ? cdp.send('Fetch.continueRequest', { requestId })
      : cdp.send('Fetch.failRequest', { requestId, errorReason: 'InternetDisconnected' });
    answer.catch(ignore);
  });
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] });
}

function tellOfFrame({ url, unreachableUrl }: Protocol.Page.Frame, testimony: Testimony): void {
  if (unreachableUrl) testimony.notLoaded(unreachableUrl, 'the page cannot be opened');
  else testimony.loaded(url);
}
