import type { Viewport } from '../model/settings.ts';
import { ignore } from './cdp.ts';
import type { Tab } from './tab.ts';

/** Room for the tabs, the address bar and a notice under it. */
const TOOLBARS_HEIGHT = 150;
const BORDERS_WIDTH = 10;

/** Makes a tab's window fit for a person to play in: all of the viewport shows, and on a phone the mouse is a finger. */
export async function offerToPlayer({ cdp }: Tab, { width, height, touch }: Viewport): Promise<void> {
  const fit = async (): Promise<void> => {
    const { windowId } = await cdp.send('Browser.getWindowForTarget');
    const bounds = { width: width + BORDERS_WIDTH, height: height + TOOLBARS_HEIGHT };
    await cdp.send('Browser.setWindowBounds', { windowId, bounds });
  };
  // A packaged app has no windows to resize.
  await fit().catch(ignore);
  if (touch) await cdp.send('Emulation.setEmitTouchEventsForMouse', { enabled: true, configuration: 'mobile' });
  await cdp.send('Page.bringToFront');
}
