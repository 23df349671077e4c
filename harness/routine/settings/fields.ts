// Every setting, as it is written in harness.yaml, in a routine, or by a flag.
import * as z from 'zod';
import { DEVICE_NAMES, findDevice } from '../../browser/devices.ts';
import { nearNames } from '../../model/near.ts';
import * as schemas from '../../support/schemas.ts';
import { didYouMean } from '../../support/words.ts';
import { game } from './game.ts';

const { listOf, refuse, text } = schemas;

/** The longest delay that a timer can hold. */
const wallMs = z
  .number()
  .positive()
  .max(2 ** 31 - 1);

const viewport = z
  .union([
    schemas.sizeText,
    z.strictObject({ ...schemas.sizeFields, scale: z.number().positive().optional(), touch: z.boolean().optional() }),
  ])
  .check(refuse(schemas.pictureProblem));

const device = text.check(
  refuse((name) => {
    if (findDevice(name)) return undefined;
    const hint = didYouMean(nearNames(name, DEVICE_NAMES)) ?? 'Try Pixel 5, iPhone 15 or iPad Mini landscape.';
    return `names no device that is known: "${name}". ${hint}`;
  }),
);

const NOT_A_TIME = 'must be a date such as 2025-01-01 or 2025-01-01T09:30:00Z';
const epoch = z.union([
  z.int().min(-8e15).max(8e15),
  z.iso.date(NOT_A_TIME),
  z.iso.datetime({ offset: true, local: true }),
]);

/** Text that `Intl` knows, in the letter case that the browser wants. */
function known(canonical: (name: string) => string | undefined, example: string): z.ZodType<string> {
  return text.transform((name, context) => {
    try {
      const found = canonical(name);
      return found?.toLowerCase() === name.toLowerCase() ? found : name;
    } catch {
      context.addIssue(`must be a name such as ${example}, not "${name}"`);
      return z.NEVER;
    }
  });
}

const timezone = known(
  (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
  'Europe/Paris',
);
const locale = known((name) => Intl.getCanonicalLocales(name)[0], 'en-US');

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const refs = z.record(z.string(), schemas.awaitedExpression).check(
  refuse((all) => {
    const odd = Object.keys(all).find(
      (name) => !IDENTIFIER.test(name) || schemas.script.safeParse(`let ${name}`).error,
    );
    return odd === undefined ? undefined : `has a name that an expression could not use: "${odd}"`;
  }),
);

const stored = z.union([z.string(), z.array(schemas.json), schemas.jsonObject]);

export const settingsSchema = z
  .strictObject({
    game: game.describe("A folder, an HTML file or a URL, or a map. By default the root's index.html."),
    viewport: viewport.describe('A size such as 800x600, or {width, height, scale, touch}. By default 1280x720.'),
    device: device.describe('A named phone or tablet, with touch on: Pixel 5.'),
    seed: z.int().describe("Seeds the game's random numbers. By default 1."),
    fps: z.number().min(1).max(1000).describe('Frames in a second of game time. By default 60.'),
    epoch: epoch.describe('The date at the start. By default 2025-01-01T00:00:00Z.'),
    timezone: timezone.describe('By default UTC.'),
    locale: locale.describe('By default en-US.'),
    clock: z.enum(['virtual', 'real']).describe('`real` plays on wall time, for games with a live server.'),
    draw: z.enum(['observed', 'always']).describe('`always` draws every frame, looked at or not.'),
    ready: schemas.predicate.describe('Frame 0 is the first frame on which this holds.'),
    refs: refs.describe('Names for expressions to use. Each is evaluated after each load, and may await.'),
    state: schemas.expression.describe('An expression that gives the snapshot, for a game without the hook.'),
    storage: z.record(z.string(), stored).describe('The localStorage to start with. Maps and lists become JSON.'),
    ignoreErrors: listOf(schemas.pattern).describe('Substrings or /regex/ of errors that do not fail a run.'),
    offline: z.boolean().describe("Blocks every origin but the game's."),
    maxFrames: schemas.frameCount.describe('The budget of each wait. By default 600.'),
    hangMs: wallMs.describe('Wall time without progress that counts as a hang. By default 10000.'),
    maxWallMs: wallMs.describe('Wall time for the whole run.'),
    probes: listOf(text).describe('TypeScript files that read the nodes of your own engine.'),
    window: text.describe("Part of the title or URL of a packaged app's game window."),
  })
  .partial();

export type StatedSettings = z.output<typeof settingsSchema>;

export const SETTING_KEYS: string[] = Object.keys(settingsSchema.shape);
