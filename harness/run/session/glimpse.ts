import type { Tab } from '../../browser/tab.ts';
import type { Rect } from '../../model/geometry.ts';
import type { Questions } from '../../model/probe.ts';
import { sha256 } from '../../support/files.ts';

/** What `pixel` and `screenChanged` see. Only a single point is worth decoding. */
export async function glimpse(tab: Tab, clip?: Rect): Promise<ReturnType<Questions['screen']>> {
  const png = await tab.screenshot(clip);
  const isPoint = clip?.width === 1 && clip.height === 1;
  const [red = 0, green = 0, blue = 0] = isPoint ? (await import('pngjs')).PNG.sync.read(png).data : [];
  return { digest: sha256(png), rgb: [red, green, blue] };
}
