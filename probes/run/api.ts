import type { Size } from '../../harness/model/geometry.ts';
import { PROBE_GLOBAL, type ProbeApi } from '../../harness/model/probe.ts';
import type { Scene } from '../engines/scene.ts';
import { apply, atLull, hop, listen, parse } from '../natives.ts';
import type { DomChanges } from '../page/dom-changes.ts';
import { monkeyApi } from '../players/glance.ts';
import { type BotFactory, compileBot, Pilot } from '../players/pilot.ts';
import type { Outbox } from '../realm/outbox.ts';
import { HOPS_AFTER_LOAD, type Realm } from '../realm/realm.ts';
import { GameView } from './game-view.ts';
import { TooLarge, toJson } from './plain.ts';
import { Runner } from './runner.ts';
import { Screen } from './screen.ts';

/** Methods that let the game run. They wait for a frame loop of their own, so `aside` must not cover them. */
const RUNS_THE_GAME = new Set<string>([
  'boot',
  'advance',
  'rest',
  'order',
  'startScript',
  'startCommand',
  'invokeInteraction',
]);
const NEEDS_NO_BOOT = new Set<string>([
  'nonce',
  'boot',
  'afterLoad',
  'interrupt',
  'show',
  'shown',
  'summary',
  'renderer',
]);

/** Makes the top page's probe answer to Node. */
export function serveNode(realm: Realm, outbox: Outbox, scene: Scene, changes: DomChanges): void {
  const view = new GameView(scene, outbox);
  const screen = new Screen(realm, outbox, changes);
  const runner = new Runner(realm, outbox, view, screen);
  let nextBot: BotFactory | undefined;

  const api: ProbeApi = {
    ...scene.api,
    ...monkeyApi(view),
    startBot(_bundle, args, firstFrame) {
      const log = (text: string): void => outbox.post({ type: 'log', level: 'info', text: `bot: ${text}` });
      runner.pilot = new Pilot(nextBot as BotFactory, args, firstFrame, view, log);
    },
    nonce: () => realm.config.nonce,
    boot: (request) => runner.start(request),
    begin: (plan) => runner.begin(plan),
    arm: (guards) => runner.arm(guards),
    guards: () => runner.judge.innermost?.status() ?? { until: [], fail: [] },
    disarm: () => runner.judge.disarm(),
    advance: (goal, lastFrame) => runner.advance(goal, lastFrame),
    rest: () => runner.rest(),
    async afterLoad() {
      for (let hops = 0; hops < HOPS_AFTER_LOAD; hops++) await hop();
      outbox.send();
    },
    interrupt() {
      runner.interrupted = true;
    },
    read: (predicate) => runner.read(predicate),
    startScript: ({ script }, args, keepAs) => runner.startScript(script, args, keepAs ?? undefined),
    startCommand: (name, args) => runner.startCommand(scene.api.dispatchCommand(name, args)),
    order: (order) => realm.obey(order),
    show: () => screen.show(),
    shown: () => screen.shown(),
    summary: () => ({
      snapshot: view.snapshot(),
      watch: runner.judge.record.watch,
      draws: realm.drawing.stats(),
      shaderFaults: realm.drawing.shaderFaults(),
      fault: realm.drawing.fault(),
    }),
    renderer,
    shownSize,
  };

  async function call(message: string): Promise<string> {
    const [method, args] = parse(message) as [keyof ProbeApi, unknown[]];
    // A bot's args are the user's data, in which a key named `js` is not code.
    if (method === 'startBot') nextBot = compileBot(args[0] as string);
    else view.expressions.compileAllIn(args);
    // Game code that ran within Node's own call would escape the page's Content Security Policy.
    await hop();
    if (runner.isBetweenDocuments && !NEEDS_NO_BOOT.has(method)) return toJson({ betweenDocuments: true });
    const invoke = (): unknown => apply(api[method], api, args);
    try {
      const value = await (RUNS_THE_GAME.has(method) ? invoke() : realm.aside(invoke));
      return toJson({ value, frame: outbox.frame });
    } catch (error) {
      if (error instanceof TooLarge) return toJson({ tooLarge: true });
      throw error;
    } finally {
      outbox.flush();
    }
  }

  const answer = (id: number, json: string): void => outbox.answer(id, parse(json));
  Object.defineProperty(window, PROBE_GLOBAL, { value: { call, answer, frame: () => outbox.frame } });

  // A navigation of the harness's own is not announced.
  let isGamesOwn = false;
  const navigation: EventTarget | undefined = Reflect.get(window, 'navigation');
  if (navigation) {
    listen<Event & { destination: { sameDocument: boolean } }>(navigation, 'navigate', ({ destination }) => {
      isGamesOwn = !destination.sameDocument;
    });
  }
  listen(window, 'beforeunload', (event) => {
    if (!event.isTrusted) return;
    realm.halt();
    outbox.send({ handover: runner.handover(), parting: 'begun' });
    atLull(() => {
      if (isGamesOwn && realm.halted && runner.booted) runner.judge.judgeParting();
      isGamesOwn = false;
      outbox.send({ handover: realm.halted ? runner.handover() : undefined, parting: 'done' });
    });
  });
}

function shownSize(): Size {
  const { width = innerWidth, height = innerHeight } = window.visualViewport ?? {};
  return { width: Math.round(width), height: Math.round(height) };
}

function renderer(): string {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return gl && info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : 'none';
}
