import type { HarnessReporter, ProbeFactory, ProbeHost } from '../../harness/model/engine.ts';
import type { Json } from '../../harness/model/json.ts';
import { parse, stringify } from '../natives.ts';
import { describe } from '../realm/console.ts';
import { noteShadowRoots } from './page/elements.ts';
import { babylonReader } from './readers/babylon.ts';
import { domReader } from './readers/dom.ts';
import { hookReader } from './readers/hook.ts';
import { phaserReader } from './readers/phaser.ts';
import { pix3Reader } from './readers/pix3.ts';
import { pixiReader } from './readers/pixi.ts';
import { threeReader } from './readers/three.ts';
import { type Reader, shareRealm } from './realm.ts';
import type { SceneHost } from './scene.ts';
import { textOfImage } from './text/canvas-text.ts';

// biome-ignore format: one engine a line
const ENGINES: ProbeFactory[] = [
  pix3Reader,
  phaserReader,
  pixiReader,
  threeReader,
  babylonReader,
];

/** A copy, since the game may go on to change what it passed. Reporting must never throw into the game. */
function asJson(value: unknown): Json | undefined {
  try {
    return value === undefined ? undefined : parse(stringify(value));
  } catch {
    return undefined;
  }
}

function userReader(factory: unknown, host: ProbeHost): Reader {
  if (typeof factory !== 'function') throw new Error('its default export must be a function that gives the probe');
  const probe: Reader | undefined = factory(host);
  if (typeof probe?.engine !== 'string' || typeof probe.roots !== 'function' || typeof probe.name !== 'function') {
    throw new Error('a probe needs `engine`, `roots()` and `name(node)`');
  }
  return Object.assign(probe, { declared: true });
}

/**
 * Sets up this frame's readers, and the means by which the game and its maker's probes speak to the harness. Gives the
 * list that the faults of those probes are added to.
 */
export function installReaders(host: SceneHost): string[] {
  let commandCount = 0;
  const reporter: HarnessReporter = {
    signal(name, node) {
      const from = typeof node === 'object' ? (node?.name ?? node?.id) : node;
      host.emit({ kind: 'signal', name: String(name), node: from === undefined ? undefined : String(from) });
    },
    command(name, args) {
      commandCount++;
      host.emit({ kind: 'command', name: String(name), args: asJson(args) });
    },
  };
  const probeHost: ProbeHost = {
    ...reporter,
    error: (error) => host.error(error),
    textOn: (image) => textOfImage(image, host.drawing),
  };
  const readers: Reader[] = [
    hookReader(probeHost, () => commandCount),
    ...ENGINES.map((engine) => engine(probeHost)),
    domReader(),
  ];

  const faults: string[] = [];
  const addProbe = (file: string, load: () => unknown): void => {
    try {
      readers.unshift(userReader(load(), probeHost));
    } catch (error) {
      faults.push(`${file}: ${describe(error)}`);
    }
  };
  Object.defineProperty(reporter, 'addProbe', { value: addProbe });
  Object.defineProperty(window, '__HARNESS__', { value: reporter, configurable: true, writable: true });
  noteShadowRoots();
  shareRealm({ view: window, drawing: host.drawing, readers });
  return faults;
}
