import { construct, listen } from '../natives.ts';
import { wrap, wrapConstructor, wrapGetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** Events that games keep and read later, so they are stamped as they arrive. Others are stamped when first read. */
const INPUT_EVENTS = `keydown keyup mousedown mouseup mousemove click wheel pointerdown pointerup pointermove
  touchstart touchmove touchend`.split(/\s+/);

/** Makes everything that tells the time tell game time. */
export function pinDates(realm: Realm): void {
  const { clock, config } = realm;
  const now = (): number => Math.floor(config.epoch + clock.read());
  const RealDate = Date;

  // These two are called in tight loops, where a proxy would show.
  RealDate.now = now;
  Performance.prototype.now = { now: (): number => clock.read() - clock.origin }.now;

  wrapConstructor('Date', (real, args) => real((args.length as number) === 0 ? [now()] : args), {
    apply: () => String(construct(RealDate, [now()])),
  });
  wrapGetter(Performance.prototype, 'timeOrigin', () => config.epoch + clock.origin);
  wrapGetter(globalThis.PerformanceTiming?.prototype, 'navigationStart', () => Math.floor(config.epoch + clock.origin));
  wrap(Performance.prototype, 'mark', (real, _, args) =>
    real((args.length as number) === 0 ? args : [args[0], { startTime: clock.sinceOrigin, ...args[1] }]),
  );
  wrap(Performance.prototype, 'measure', (real, _, [name, start, end]) =>
    typeof start !== 'object' && end === undefined
      ? real([name, { start: start ?? 0, end: clock.sinceOrigin }])
      : real(),
  );

  const formats = Intl.DateTimeFormat.prototype;
  wrapGetter(formats, 'format', (format) => (date) => format(date === undefined ? now() : date));
  wrap(formats, 'formatToParts', (real, _, [date]) => real([date === undefined ? now() : date]));
  pinTemporal(now);

  const stamps = new WeakMap<Event, number>();
  const stamp = (event: Event): number => {
    if (!stamps.has(event)) stamps.set(event, clock.sinceOrigin);
    return stamps.get(event) as number;
  };
  wrapGetter(Event.prototype, 'timeStamp', (_, event) => stamp(event));
  for (const type of INPUT_EVENTS) listen(globalThis, type, stamp);
}

type Zoned = Record<'toPlainDateTime' | 'toPlainDate' | 'toPlainTime', () => unknown>;

function pinTemporal(now: () => number): void {
  const temporal = Reflect.get(globalThis, 'Temporal');
  if (!temporal) return;
  const instant = (): { toZonedDateTimeISO(zone: unknown): Zoned } => temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone: unknown = temporal.Now.timeZoneId()): Zoned => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone: unknown) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone: unknown) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone: unknown) => zoned(zone).toPlainTime(),
  });
}
