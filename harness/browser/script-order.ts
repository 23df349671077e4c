import type { Protocol } from './cdp.ts';

/** What `document.write` asks for. The parser waits for it, and until then the browser may keep back other requests. */
const BLOCKS_PARSER = ['Blocking', 'InBodyParserBlocking'];

/**
 * A browser runs the scripts and `import()`s that a game asks for together in the order in which they arrive. So each
 * of those requests is let out only when the ones before it, and all that they import, have arrived and run.
 */
export class ScriptOrder {
  /** Requests that are on their way: those that were let out, and those that the browser orders by itself. */
  private readonly loading = new Set<string>();
  /** In the order of asking. One has its `letOut` once the browser has paused it. */
  private readonly waiting = new Map<string, { letOut?(): void }>();
  /** Goes up with each request that begins or ends. */
  private changes = 0;
  private isMoving = false;

  /** `pageAtRest` resolves once the page has run what has arrived, and told of the requests that this led to. */
  constructor(private readonly pageAtRest: () => Promise<unknown>) {}

  begin(event: Protocol.Network.RequestWillBeSentEvent): void {
    const { requestId, request, type, loaderId, initiator, renderBlockingBehavior = '' } = event;
    // A worker's scripts have no loader.
    if (type !== 'Script' || loaderId === '' || !request.url.startsWith('http')) return;
    this.changes++;
    // Only what running code asked for has a stack: a tag in the HTML and a static import have none.
    if (initiator.stack && !BLOCKS_PARSER.includes(renderBlockingBehavior)) this.waiting.set(requestId, {});
    else this.loading.add(requestId);
  }

  /** Resolves when this paused request may go out. */
  async turnOf(requestId: string): Promise<void> {
    // The browser may pause a request before the page has told of it.
    if (!this.loading.has(requestId) && !this.waiting.has(requestId)) await this.pageAtRest();
    const request = this.waiting.get(requestId);
    if (!request) return;
    await new Promise<void>((resolve) => {
      request.letOut = resolve;
      void this.move();
    });
  }

  end(requestId: string): void {
    this.waiting.get(requestId)?.letOut?.();
    if (!this.loading.delete(requestId) && !this.waiting.delete(requestId)) return;
    this.changes++;
    void this.move();
  }

  private async move(): Promise<void> {
    if (this.isMoving) return;
    this.isMoving = true;
    while (this.loading.size === 0) {
      const [requestId, request] = this.waiting.entries().next().value ?? [];
      if (requestId === undefined || !request?.letOut) break;
      const { changes } = this;
      await this.pageAtRest();
      if (changes !== this.changes) continue;
      this.waiting.delete(requestId);
      this.loading.add(requestId);
      request.letOut();
    }
    this.isMoving = false;
  }
}
