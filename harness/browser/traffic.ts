import { TRIAL_FRAGMENT } from '../model/probe.ts';
import type { ReceivedFile } from '../model/stage.ts';
import type { CDPSession, Protocol } from './cdp.ts';
import type { ScriptOrder } from './script-order.ts';

/** The page holds time for these by itself, or they never end. */
const NOT_AWAITED = new Set([
  'Fetch',
  'XHR',
  'EventSource',
  'WebSocket',
  'Media',
  'Prefetch',
  'Preflight',
  'Manifest',
  'CSPViolationReport',
  'Document',
]);
/** Every export of Pix3 asks for it, and does without. */
const PIX3_ATLAS = '/assets/.atlas/atlas-manifest.json';
const PICTURE = /\.(ico|png|svg|gif|jpe?g|webp)(\?|$)/i;

export interface FailedLoad {
  url: string;
  reason: string;
  /** False for icons and other origins, whose failure is only a warning. */
  isGames: boolean;
  isScript?: boolean;
  /** It was the probe's own try of a file that the game is loading too. */
  isTrial?: boolean;
}

export interface TrafficOptions {
  /** The game's origin, as `originOf` gives it. */
  origin: string;
  offline: boolean;
  scripts: ScriptOrder;
  received?(file: ReceivedFile): void;
  failed(load: FailedLoad): void;
  /** The game has asked another origin for something. */
  foreign(origin: string): void;
}

interface Request {
  url: string;
  type: string;
  frameId?: string;
  /** Time holds for it. */
  awaited: boolean;
  foreign: boolean;
  isWorkerItself: boolean;
  isTrial: boolean;
  isReported?: boolean;
  response?: Protocol.Network.Response;
}

/** Unlike `URL.origin`, it tells `file:` and an app's own scheme from each other. */
export function originOf(url: string): string {
  if (!URL.canParse(url)) return '';
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/** The file of an SVG `<use>`, filter or clip path is `Other`, like an icon. But a part of it is wanted, in no hurry. */
function typeOf({ type = 'Other', request }: Protocol.Network.RequestWillBeSentEvent): string {
  return type === 'Other' && request.urlFragment && request.initialPriority === 'Low' ? 'Image' : type;
}

/** Watches what the game loads: what is still on its way, what arrived, and what failed. */
export class Traffic {
  private readonly pending = new Map<string, Request>();
  private awaitedCount = 0;
  private begunSinceQuiet = false;
  private waiters: (() => void)[] = [];

  constructor(private readonly options: TrafficOptions) {}

  get hasForeignLoads(): boolean {
    return [...this.pending.values()].some(({ foreign, type }) => foreign && !NOT_AWAITED.has(type));
  }

  get awaitedUrls(): string[] {
    return [...this.pending.values()].filter(({ awaited }) => awaited).map(({ url }) => url);
  }

  /** Watches a page, or one of its workers. */
  async watch(cdp: CDPSession): Promise<void> {
    cdp.on('Network.requestWillBeSent', (event) => this.begin(event));
    cdp.on('Network.responseReceived', (event) => this.respond(event));
    cdp.on('Network.responseReceivedExtraInfo', (event) => this.hearStatus(event));
    cdp.on('Network.loadingFinished', ({ requestId }) => this.finish(cdp, requestId));
    cdp.on('Network.loadingFailed', (event) => this.fail(event));
    cdp.on('Page.frameDetached', ({ frameId }) => this.forget((request) => request.frameId === frameId));
    cdp.on('Page.frameNavigated', ({ frame }) => {
      this.forget((request) => request.type !== 'Document' && (!frame.parentId || request.frameId === frame.id));
    });
    // Bodies are kept only where the barrier has to read them back.
    const bufferSize = this.options.received ? 2 ** 29 : 0;
    await cdp.send('Network.enable', {
      maxTotalBufferSize: bufferSize,
      maxResourceBufferSize: bufferSize,
      maxPostDataSize: 1,
    });
  }

  /** Resolves when nothing that time holds for is pending. True if anything has loaded since the last time. */
  async quiet(): Promise<boolean> {
    if (this.awaitedCount > 0) await new Promise<void>((resolve) => this.waiters.push(resolve));
    const loaded = this.begunSinceQuiet;
    this.begunSinceQuiet = false;
    return loaded;
  }

  /** Time no longer holds for this request, or with no id for any that is pending. */
  stopAwaiting(requestId?: string): void {
    for (const [id, request] of this.pending) {
      if (!request.awaited || (requestId !== undefined && id !== requestId)) continue;
      this.unhold(request);
      this.options.scripts.end(id);
      request.foreign = requestId === undefined;
    }
  }

  private begin(event: Protocol.Network.RequestWillBeSentEvent): void {
    const { requestId, documentURL, frameId } = event;
    const type = typeOf(event);
    const { url } = event.request;
    // A redirect comes under the same id.
    this.end(requestId, false);
    const { origin, offline } = this.options;
    const from = originOf(url);
    // An iframe of another origin is stepped like the page, so its own files are waited for too.
    const foreign = url.startsWith('http') && !offline && from !== origin && from !== originOf(documentURL);
    // A shared worker's own script ends out of our sight, and the probe waits for a dedicated one's by itself.
    const isWorkerItself = event.loaderId === '' && documentURL === url;
    const awaited = !foreign && !isWorkerItself && !NOT_AWAITED.has(type) && type !== 'Other';
    if (foreign) this.options.foreign(from);
    if (awaited) {
      this.awaitedCount++;
      this.begunSinceQuiet = true;
    }
    if (awaited) this.options.scripts.begin(event);
    const isTrial = event.request.urlFragment === TRIAL_FRAGMENT;
    this.pending.set(requestId, { url: url.slice(0, 2000), type, frameId, awaited, foreign, isWorkerItself, isTrial });
    this.wakeIfQuiet();
  }

  private respond({ requestId, response }: Protocol.Network.ResponseReceivedEvent): void {
    const request = this.pending.get(requestId);
    if (!request) return;
    request.response = response;
    if (response.status >= 400) this.report(request, `${response.status} ${response.statusText}`.trim());
  }

  /** The response for a worker's own script is told of late, perhaps after the page has seen the worker fail. */
  private hearStatus({ requestId, statusCode, headersText }: Protocol.Network.ResponseReceivedExtraInfoEvent): void {
    const request = this.pending.get(requestId);
    if (request?.isWorkerItself && statusCode >= 400)
      this.report(request, /^\S+ (.*)/.exec(headersText ?? '')?.[1] ?? `${statusCode}`);
  }

  private finish(cdp: CDPSession, requestId: string): void {
    const request = this.pending.get(requestId);
    if (request) this.pass(cdp, requestId, request);
    this.end(requestId);
  }

  private pass(cdp: CDPSession, requestId: string, { url, response }: Request): void {
    if (!response || originOf(url) !== this.options.origin) return;
    const body = async (): Promise<Uint8Array> => {
      const { body, base64Encoded } = await cdp.send('Network.getResponseBody', { requestId });
      return Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
    };
    this.options.received?.({ url, status: response.status, headers: response.headers, body });
  }

  private fail({
    requestId,
    errorText,
    canceled,
    blockedReason,
    corsErrorStatus,
  }: Protocol.Network.LoadingFailedEvent): void {
    const request = this.pending.get(requestId);
    const status = request?.response?.status ?? 0;
    // The browser drops a script's error page unread, so only its status is known.
    if (request && status >= 400 && originOf(request.url) === this.options.origin) {
      this.options.received?.({
        url: request.url,
        status,
        headers: request.response?.headers ?? {},
        body: async () => new Uint8Array(),
      });
    }
    if (request && !canceled && status < 400) {
      const blocked = blockedReason === 'csp' ? 'blocked by the Content Security Policy' : undefined;
      this.report(
        request,
        blocked ?? (corsErrorStatus ? `CORS: ${corsErrorStatus.corsError}` : errorText || `blocked (${blockedReason})`),
      );
    }
    this.end(requestId);
  }

  private report(request: Request, reason: string): void {
    const { url, type, isReported } = request;
    if (isReported) return;
    request.isReported = true;
    const isOwn = originOf(url) === this.options.origin || url.startsWith('blob:');
    // The browser asks for icons and manifests on its own account.
    const isIcon = type === 'Manifest' || (type === 'Other' && PICTURE.test(url));
    this.options.failed({
      url,
      reason,
      isScript: type === 'Script',
      isTrial: request.isTrial,
      isGames: isOwn && !isIcon && !url.endsWith(PIX3_ATLAS),
    });
  }

  private forget(test: (request: Request) => boolean): void {
    for (const [id, request] of this.pending) if (test(request)) this.end(id);
  }

  private end(requestId: string, wake = true): void {
    const request = this.pending.get(requestId);
    this.pending.delete(requestId);
    this.options.scripts.end(requestId);
    if (request?.awaited) this.awaitedCount--;
    if (wake) this.wakeIfQuiet();
  }

  private unhold(request: Request): void {
    request.awaited = false;
    this.awaitedCount--;
    this.wakeIfQuiet();
  }

  private wakeIfQuiet(): void {
    if (this.awaitedCount > 0) return;
    for (const wake of this.waiters.splice(0)) wake();
  }
}
