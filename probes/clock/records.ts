import { realDateNow } from '../natives.ts';
import { wrap, wrapConstructor, wrapGetter, wrapSetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** Frame meters, which many games leave on the screen, show these. */
const HEAP = { usedJSHeapSize: 2 ** 25, totalJSHeapSize: 2 ** 26, jsHeapSizeLimit: 2 ** 32 };
const MOMENT = /(Start|End|Time)$|^dom(Loading|Interactive|Complete)$/;
const EXPIRY = /(;\s*expires\s*=)([^;]+)/i;

type Readings = Record<string, number>;

/** Puts the times that the browser itself writes down on game time. */
export function pinRecords(realm: Realm): void {
  const { clock, config } = realm;
  const now = (): number => Math.floor(config.epoch + clock.time);
  const born = Math.floor(config.epoch + clock.origin);

  pinLoadTimes(born);
  wrapGetter(Performance.prototype as { memory?: Readings }, 'memory', () => ({ ...HEAP }));
  wrapConstructor('File', (real, [parts, name, options]) =>
    name === undefined ? real() : real([parts, name, { ...options, lastModified: options?.lastModified ?? now() }]),
  );
  wrapGetter(globalThis.Document?.prototype, 'lastModified', () => asLastModified(born));

  // The browser expires cookies by the real date, by which a game's "in a month" may be long past.
  wrapSetter(globalThis.Document?.prototype, 'cookie', (real, _, cookie) => {
    const onRealTime = (whole: string, key: string, date: string): string => {
      const left = Date.parse(date) - now();
      if (Number.isNaN(left)) return whole;
      return key + new Date(left > 0 ? realDateNow() + left : 0).toUTCString();
    };
    real(String(cookie).replace(EXPIRY, onRealTime));
  });
}

/** A load takes no game time, so each of its moments is the document's first. */
function pinLoadTimes(born: number): void {
  const pinMoments = (prototype: object | undefined, value: number): void => {
    const keys = Object.keys(prototype ?? {}).filter((key) => MOMENT.test(key));
    // Zero stands for a moment that has not come.
    for (const key of keys) wrapGetter(prototype as Readings, key, (real) => real && value);
    wrap(prototype as { toJSON(): Readings }, 'toJSON', (real, entry) => {
      const json = real();
      for (const key of Object.keys(json)) if (typeof json[key] === 'number') json[key] = Reflect.get(entry, key);
      return json;
    });
  };
  pinMoments(globalThis.PerformanceTiming?.prototype, born);
  pinMoments(globalThis.PerformanceResourceTiming?.prototype, 0);
  pinMoments(globalThis.PerformanceNavigationTiming?.prototype, 0);
  for (const key of ['startTime', 'duration'] as const) {
    wrapGetter(PerformanceEntry.prototype, key, (real, entry) =>
      entry instanceof PerformanceResourceTiming ? 0 : real,
    );
  }
}

/** `01/31/2025 23:59:00`, in the game's time zone. */
function asLastModified(time: number): string {
  const options = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
  const date = new Date(time);
  return `${date.toLocaleDateString('en-US', options)} ${date.toTimeString().slice(0, 8)}`;
}
