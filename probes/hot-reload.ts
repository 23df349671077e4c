// Hot reload never reaches a game under test: its channel is a stand-in that is for ever about to connect.

const PROTOCOL = /^vite-(hmr|ping)$/;
const ADDRESS =
  /\/(esbuild|__webpack_hmr|_next\/webpack-hmr|_bun\/hmr|livereload|browser-sync\/socket\.io\/?|wds)(\?|$)/;
/** Clients whose address a game's own socket might have too. They are known by who is calling. */
const CALLER = /webpack-dev-server|\/@vite\/client/;
/** Live Server's client, which is a script in the page. */
const INLINE_CLIENT = 'refreshCSS';

class SilentChannel extends EventTarget {
  readonly readyState = 0;
  readonly CONNECTING = 0;
  readonly OPEN = 1;

  constructor(readonly url: string) {
    super();
  }

  send(): void {}
  close(): void {}
}

/** Install it after whatever reports sockets as leaks, so that these are never seen there. */
export function silenceHotReload(): void {
  for (const name of ['WebSocket', 'EventSource'] as const) {
    const Real = globalThis[name];
    const Guarded: object = new Proxy(Real, {
      construct: (_, args, newTarget) =>
        isHotReload(String(args[0]), args[1])
          ? new SilentChannel(String(args[0]))
          : Reflect.construct(Real, args, newTarget === Guarded ? Real : newTarget),
    });
    Object.defineProperty(globalThis, name, { value: Guarded });
    Object.defineProperty(Real.prototype, 'constructor', { value: Guarded });
  }
}

function isHotReload(url: string, protocol: unknown): boolean {
  if (PROTOCOL.test(String(protocol)) || ADDRESS.test(url) || CALLER.test(new Error().stack ?? '')) return true;
  const script = globalThis.document?.currentScript;
  return (url.endsWith('/ws') && Boolean(script?.textContent?.includes(INLINE_CLIENT))) || isWebpackClient();
}

/** In a bundle without source URLs, only the name of the client's class is left. */
function isWebpackClient(): boolean {
  const bundled = Object.keys(globalThis).some((key) => key.startsWith('webpackHotUpdate'));
  return bundled && /\bWebSocketClient\b/.test(new Error().stack ?? '');
}
