import { wrap, wrapConstructor } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { EventGate } from './event-gate.ts';
import { BRIEF_MS, type HoldOptions } from './holds.ts';

const BODY_READERS = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'] as const;
const ENDLESS_TYPE = /^(text\/event-stream|multipart\/x-mixed-replace)/;
const XHR_EVENTS = ['readystatechange', 'progress', 'load', 'error', 'timeout', 'loadend'];

/** The address that bytes came from, by which a sound that is decoded from them is known. */
export const sourceOf = new WeakMap<object, string>();

function parseUrl(address: unknown): URL | undefined {
  try {
    return new URL(String(address), globalThis.document?.baseURI ?? location.href);
  } catch {
    return undefined;
  }
}

/** Whether time holds for this address. Offline, another origin's load is refused at once, so it is finite too. */
export function isHeld(realm: Realm, address: unknown): boolean {
  const url = parseUrl(address);
  return !url || realm.config.offline || url.origin === origin || !url.protocol.startsWith('http');
}

/** Node names the origin among the leaks. Until the returned function is called, frames keep to real time. */
function foreignRequest(realm: Realm, address: unknown): () => void {
  return realm.openLeak('other-origin', `loads from ${parseUrl(address)?.origin}`);
}

function labelOf(address: unknown): string {
  return `the request for ${parseUrl(address)?.pathname.slice(0, 200)}`;
}

export function holdRequests(realm: Realm): void {
  holdFetch(realm);
  holdXhr(realm);
}

function holdFetch(realm: Realm): void {
  const { holds } = realm;
  /** Responses whose bodies come at their own pace: the leaks, and those that the game feeds from a stream. */
  const unheld = new WeakMap<Response, 'leak' | 'stream'>();
  const { clone } = Response.prototype;

  /** Gives the response once its whole body is in, so that reading it, by any means, waits for nothing. */
  async function whole(request: Promise<Response>, givenUp: Promise<void>, label: string): Promise<Response> {
    const response = await request;
    realm.askNode();
    if (ENDLESS_TYPE.test(response.headers.get('content-type') ?? '')) {
      realm.openLeak('stream', `${label} is an endless stream`);
      unheld.set(response, 'leak');
      return response;
    }
    const reader = (clone.call(response) as Response).body?.getReader();
    const drain = async (): Promise<'whole'> => {
      while (reader && !(await reader.read()).done);
      return 'whole';
    };
    // A body that breaks off fails the game's own reading of it too.
    if (!(await Promise.race([drain().catch(() => 'broken'), givenUp]))) {
      realm.openLeak('stream', `${label} is a stream that has not ended`);
      unheld.set(response, 'leak');
      reader?.cancel().catch(() => {});
    }
    return response;
  }

  wrap(globalThis, 'fetch', (real, _, [input]) => {
    const address = input instanceof Request ? input.url : input;
    if (!isHeld(realm, address)) return real().finally(foreignRequest(realm, address));
    const options: HoldOptions = { mayBeEndless: true };
    const givenUp = new Promise<void>((resolve) => {
      options.onGivenUp = resolve;
    });
    const label = labelOf(address);
    const request = whole(real(), givenUp, label).finally(() => realm.askNode());
    return holds.inOrder(request, label, options);
  });

  wrapConstructor('Response', (real, [body]) => {
    const response = real();
    if (body instanceof ReadableStream) unheld.set(response, 'stream');
    return response;
  });
  wrap(Response.prototype, 'clone', (real, response) => {
    const copy = real();
    const why = unheld.get(response);
    if (why) unheld.set(copy, why);
    return copy;
  });

  for (const method of BODY_READERS) {
    wrap(Response.prototype, method as 'blob', (real, response) => {
      const body = real().then((value) => {
        if (method === 'arrayBuffer' || method === 'blob') sourceOf.set(value, response.url);
        return value;
      });
      if (unheld.get(response) === 'leak') return body;
      if (!isHeld(realm, response.url)) return body.finally(foreignRequest(realm, response.url));
      // The game's stream may be fed by its timers, which cannot fire while time holds.
      if (unheld.has(response))
        return holds.blocking(body, 'reading a stream', { mayBeEndless: true, patienceMs: BRIEF_MS });
      return holds.inOrder(body, 'reading a response');
    });
  }
}

function holdXhr(realm: Realm): void {
  const gate = new EventGate(realm, XHR_EVENTS, ['loadend']);
  const opened = new WeakMap<XMLHttpRequest, { address: unknown; isAsync: boolean }>();

  wrapConstructor('XMLHttpRequest', (real) => {
    const request = real();
    gate.watch(request);
    return request;
  });
  wrap(XMLHttpRequest.prototype, 'open', (real, request, args) => {
    gate.cancel(request);
    opened.set(request, { address: args[1], isAsync: args.length < 3 || Boolean(args[2]) });
    real();
  });
  wrap(XMLHttpRequest.prototype, 'abort', (real, request) => {
    gate.cancel(request);
    real();
  });
  wrap(XMLHttpRequest.prototype, 'send', (real, request) => {
    realm.askNode();
    real();
    const { address, isAsync } = opened.get(request) ?? {};
    if (!isAsync) return;
    if (!isHeld(realm, address)) {
      request.addEventListener('loadend', foreignRequest(realm, address));
      return;
    }
    gate.close(request, labelOf(address), {
      mayBeEndless: true,
      onEnd() {
        realm.askNode();
        if (request.responseType === 'arraybuffer' && request.response)
          sourceOf.set(request.response, request.responseURL);
      },
    });
  });
}
