import { KnownDevices } from 'puppeteer-core/internal/common/Device.js';
import type { Viewport } from '../model/settings.ts';

export const DEVICE_NAMES: string[] = Object.keys(KnownDevices);

/** The screen of a named phone or tablet, in any letter case. */
export function findDevice(name: string): Viewport | undefined {
  const found = Object.entries(KnownDevices).find(([known]) => known.toLowerCase() === name.toLowerCase());
  if (!found) return undefined;
  const { userAgent, viewport } = found[1];
  const { width, height, deviceScaleFactor = 1 } = viewport;
  return { width, height, scale: deviceScaleFactor, touch: true, mobile: true, userAgent };
}
