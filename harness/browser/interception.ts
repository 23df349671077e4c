import { LOAD_TRIPWIRE, START_TIME_METRIC } from '../model/probe.ts';
import { type CDPSession, ignore, type Protocol } from './cdp.ts';
import { originOf } from './traffic.ts';

export interface InterceptionOptions {
  origin: string;
  offline: boolean;
  /** The time at which the document that is loading in this frame will start. */
  gameTime(frameId: string): Promise<number>;
  blocked(url: string): void;
  /** Resolves when the request for a script may go out. */
  turnOf?(requestId: string): Promise<void>;
  /** Where to fetch a script from instead. */
  detour?(url: string): string | undefined;
}

type Paused = Protocol.Fetch.RequestPausedEvent;

/** Adds the probe's headers to every document, keeps scripts in line, and blocks other origins when offline. */
export async function intercept(cdp: CDPSession, options: InterceptionOptions): Promise<void> {
  cdp.on('Fetch.requestPaused', (paused) => {
    const isResponse = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
    (isResponse ? addHeaders(cdp, paused, options) : admit(cdp, paused, options)).catch(ignore);
  });
  const patterns: Protocol.Fetch.RequestPattern[] = [{ resourceType: 'Document', requestStage: 'Response' }];
  if (options.offline) patterns.push({ urlPattern: 'http*', requestStage: 'Request' });
  else if (options.turnOf || options.detour)
    patterns.push({ urlPattern: 'http*', resourceType: 'Script', requestStage: 'Request' });
  await cdp.send('Fetch.enable', { patterns });
}

async function admit(
  cdp: CDPSession,
  { requestId, networkId, request, resourceType }: Paused,
  options: InterceptionOptions,
): Promise<void> {
  if (resourceType === 'Script' && networkId) await options.turnOf?.(networkId);
  if (!options.offline || originOf(request.url) === options.origin) {
    const url = resourceType === 'Script' ? options.detour?.(request.url) : undefined;
    return cdp.send('Fetch.continueRequest', { requestId, url });
  }
  // An aborted navigation leaves the game on the screen, where a failed one would put an error page.
  if (resourceType === 'Document') options.blocked(request.url);
  return cdp.send('Fetch.failRequest', {
    requestId,
    errorReason: resourceType === 'Document' ? 'Aborted' : 'InternetDisconnected',
  });
}

/** The browser reads a policy only from a response that is given to it whole, so the body has to pass through here. */
async function addHeaders(cdp: CDPSession, paused: Paused, options: InterceptionOptions): Promise<void> {
  const { requestId, responseStatusCode, responseHeaders = [] } = paused;
  if (responseStatusCode !== 200) return cdp.send('Fetch.continueRequest', { requestId });
  const { body, base64Encoded } = await cdp.send('Fetch.getResponseBody', { requestId });
  await cdp.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: responseStatusCode,
    body: base64Encoded ? body : Buffer.from(body).toString('base64'),
    responseHeaders: [
      ...responseHeaders,
      { name: 'Content-Security-Policy-Report-Only', value: LOAD_TRIPWIRE },
      { name: 'Server-Timing', value: `${START_TIME_METRIC};desc="${await options.gameTime(paused.frameId)}"` },
    ],
  });
}
