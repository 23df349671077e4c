// A new context takes a new process, which has to compile the probe again: for a short routine that is most of the
// work. So a page plays the next run too, where nothing of the last can reach it. Storage, caches and workers belong
// to an origin, and each run has its own. What belongs to the page is cleared here, or else the page is closed.
import type { Settings } from '../model/settings.ts';
import { orGiveUp } from '../support/abortable.ts';
import { HarnessError } from '../support/errors.ts';
import type { Tab } from './tab.ts';

/** The context keeps the storage of every origin that it has had. */
const MOST_RUNS = 50;
const MOST_HEAP_BYTES = 200 * 2 ** 20;
const MOST_CLIPBOARD_MS = 30_000;

/** What a page has been through. */
export interface Past {
  origins: string[];
  /** What it is set up for. */
  world?: string;
}

const worldOf = ({ viewport, timezone, locale, clock }: Settings): string =>
  JSON.stringify([viewport, timezone, locale, clock]);

/** Whether the page can play this run, which is then entered in its past. `origin` is for a server of our own only. */
export function claim({ past }: Tab, settings: Settings, origin: string | undefined): boolean {
  const world = worldOf(settings);
  if (past.world !== undefined && (past.world !== world || !origin || past.origins.includes(origin))) return false;
  past.world = world;
  if (origin) past.origins.push(origin);
  return true;
}

/** The same page, emptied for another run. If it cannot be, it is closed. */
export async function reuse(used: Tab): Promise<Tab | undefined> {
  const tab = used.passOn();
  if (tab.past.origins.length < MOST_RUNS && (await orGiveUp(empty(tab)))) return tab;
  await tab.close();
  return undefined;
}

async function empty({ cdp, mainFrameId }: Tab): Promise<boolean> {
  // The game's listeners and iframes go with its document, so nothing of it runs when the page is left.
  // Its mutation observers and custom elements would hear the document go, were scripts on.
  const [, , { result: name }, heap] = await Promise.all([
    cdp.send('Emulation.setScriptExecutionDisabled', { value: true }),
    cdp.send('Page.setDocumentContent', { frameId: mainFrameId, html: '' }),
    cdp.send('Runtime.evaluate', { expression: 'window.name' }),
    cdp.send('Runtime.getHeapUsage'),
  ]);
  const [{ cookies }] = await Promise.all([
    cdp.send('Network.getAllCookies'),
    cdp.send('Page.resetNavigationHistory'),
    cdp.send('Emulation.setScriptExecutionDisabled', { value: false }),
  ]);
  // Cookies take no notice of ports, and a game can hear them being cleared.
  return name.value === '' && cookies.length === 0 && heap.usedSize + heap.backingStorageSize < MOST_HEAP_BYTES;
}

const COPY_NOTHING = `document.oncopy = (event) => {
  event.clipboardData.setData('text/plain', '');
  event.preventDefault();
};
document.onpaste = (event) => (window.isEmpty = event.clipboardData.types.length === 0);
document.execCommand('copy');`;

/** The clipboard belongs to the whole browser. `blank` is closed afterwards. */
export async function emptyClipboard(blank: Tab): Promise<void> {
  const { cdp } = blank;
  const overwrite = async (): Promise<boolean> => {
    await cdp.send('Runtime.evaluate', { expression: COPY_NOTHING, userGesture: true });
    // A copy that is still on its way is lost with its page. A paste waits for it.
    await cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', commands: ['paste'] });
    return (await cdp.send('Runtime.evaluate', { expression: 'window.isEmpty' })).result.value;
  };
  const isEmpty = await orGiveUp(overwrite(), MOST_CLIPBOARD_MS);
  await blank.close();
  if (!isEmpty) throw new HarnessError('browser_failed', 'The clipboard still holds what an earlier run copied.');
}
