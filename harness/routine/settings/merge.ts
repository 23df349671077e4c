// Adds up the defaults, the project's settings, the routine's and the flags.
import { findDevice } from '../../browser/devices.ts';
import type { Settings } from '../../model/settings.ts';
import { resolvePath } from '../../support/files.ts';
import { readFields } from '../read/fields.ts';
import { fieldReader } from '../read/predicate.ts';
import type { Reader } from '../read/reader.ts';
import type { MapNode } from '../syntax/tree.ts';
import { type StatedSettings, settingsSchema } from './fields.ts';
import { resolveGame } from './game.ts';

/** The settings of one file, or of the flags, and the folder that their paths start from. */
export interface Layer {
  stated: StatedSettings;
  folder: string;
}

/** `owner` names the map in messages; `otherKeys` are those in it that are not settings. */
export function readSettings(owner: string, node: MapNode, reader: Reader, otherKeys?: string[]): StatedSettings {
  const form = { name: owner, fields: settingsSchema.shape, otherKeys };
  const values = readFields(form, node.entries, node.at, reader, fieldReader(reader));
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

function defaults(root: string): Settings {
  return {
    game: resolveGame('.', root),
    viewport: { width: 1280, height: 720, scale: 1, touch: false, mobile: false },
    seed: 1,
    fps: 60,
    epoch: Date.UTC(2025, 0, 1),
    timezone: 'UTC',
    locale: 'en-US',
    clock: 'virtual',
    draw: 'observed',
    refs: {},
    storage: {},
    ignoreErrors: [],
    offline: false,
    maxFrames: 600,
    hangMs: 10_000,
    probes: [],
  };
}

/** A time without a zone is UTC, so that it is the same moment on every machine. */
function millisecondsOf(epoch: string | number): number {
  return typeof epoch === 'number' ? epoch : Date.parse(/T[\d:.]+$/.test(epoch) ? `${epoch}Z` : epoch);
}

function asStorage(values: Record<string, unknown>): Record<string, string> {
  const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, asText(value)]));
}

function apply(below: Settings, { stated, folder }: Layer): Settings {
  const { game, viewport, device, epoch, refs, storage, probes, ...plain } = stated;
  const screen = device === undefined ? below.viewport : (findDevice(device) ?? below.viewport);
  return {
    ...below,
    ...plain,
    game: game === undefined ? below.game : resolveGame(game, folder, below.game),
    viewport: { ...screen, ...viewport },
    epoch: epoch === undefined ? below.epoch : millisecondsOf(epoch),
    refs: { ...below.refs, ...refs },
    storage: storage ? asStorage(storage) : below.storage,
    probes: probes?.map((file) => resolvePath(folder, file)) ?? below.probes,
  };
}

/** Later layers win. */
export function mergeSettings(root: string, layers: Layer[]): Settings {
  return layers.reduce(apply, defaults(root));
}
