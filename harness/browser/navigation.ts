import type { Tab } from './tab.ts';

/** A link to another program, such as `mailto:`, warns of an unload and then loads nothing. */
const NEVER_STARTED_MS = 2000;

/** Resolves when the navigation that is beginning has ended: in a new document, or (a download, a block) in none. */
export function navigationEnded({ cdp, mainFrameId }: Tab): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, NEVER_STARTED_MS).unref();
    let started = false;

    function onStarted({ frameId }: { frameId: string }): void {
      if (frameId !== mainFrameId) return;
      started = true;
      clearTimeout(timer);
    }
    function onStopped({ frameId }: { frameId: string }): void {
      if (started && frameId === mainFrameId) end();
    }
    function onNavigated({ frame }: { frame: { id: string } }): void {
      if (frame.id === mainFrameId) end();
    }
    function end(): void {
      clearTimeout(timer);
      cdp.off('Page.frameStartedLoading', onStarted);
      cdp.off('Page.frameStoppedLoading', onStopped);
      cdp.off('Page.frameNavigated', onNavigated);
      resolve();
    }

    cdp.on('Page.frameStartedLoading', onStarted);
    cdp.on('Page.frameStoppedLoading', onStopped);
    cdp.on('Page.frameNavigated', onNavigated);
  });
}
