// Hot reload never reaches a game under test: its channel is a stand-in that is for ever about to connect.
import { wrap, wrapConstructor } from './patch.ts';

const PROTOCOL = /^vite-(hmr|ping)$/;
const ADDRESS = /\/(esbuild|__webpack_hmr|_next\/webpack-hmr|_bun\/hmr|livereload)(\?|$)/;
const BROWSERSYNC = '/browser-sync/socket.io';

class SilentChannel extends EventTarget {
  readonly readyState = 0;
  readonly CONNECTING = 0;
  readonly OPEN = 1;

  send(): void {}
  close(): void {}
}

/** Install it after whatever reports sockets as leaks, so that these are never seen there. */
export function silenceHotReload(): void {
  for (const name of ['WebSocket', 'EventSource'] as const) {
    wrapConstructor(name, (real, [url, protocol]) =>
      isHotReload(String(url), String(protocol)) ? (new SilentChannel() as unknown as WebSocket) : real(),
    );
  }
  // Browsersync begins by polling.
  const silenced = new WeakSet<XMLHttpRequest>();
  wrap(XMLHttpRequest.prototype, 'open', (real, request, [, url]) => {
    if (String(url).includes(BROWSERSYNC)) silenced.add(request);
    return real();
  });
  wrap(XMLHttpRequest.prototype, 'send', (real, request) => (silenced.has(request) ? undefined : real()));
}

function isHotReload(url: string, protocol: string): boolean {
  return PROTOCOL.test(protocol) || ADDRESS.test(url) || url.includes(BROWSERSYNC) || isCalledByClient(url);
}

/** These use an address that a game's own socket might have too, so they are known by who is calling. */
function isCalledByClient(url: string): boolean {
  const stack = String(new Error().stack);
  const isWebpackBundle = Object.keys(globalThis).some((key) => key.startsWith('webpackHotUpdate'));
  const isWebpack = stack.includes('webpack-dev-server') || (isWebpackBundle && /\bWebSocketClient\b/.test(stack));
  const isLiveServer = url.endsWith('/ws') && document.currentScript?.textContent?.includes('refreshCSS');
  return isWebpack || Boolean(isLiveServer);
}
