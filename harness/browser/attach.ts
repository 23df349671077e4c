import { HarnessError, messageOf } from '../support/errors.ts';
import { counted } from '../support/words.ts';
import { type Connection, connectSocket, type Protocol } from './cdp.ts';
import { Tab } from './tab.ts';

const ANSWER_MS = 5000;

/** Only the query counts, and only an exact match: a nonce after the `#`, or an empty one, proves nothing. */
function carriesNonce(url: string, nonce: string): boolean {
  return nonce !== '' && URL.canParse(url) && new URL(url).searchParams.get('cdpNonce') === nonce;
}

async function socketOf(endpoint: string): Promise<string> {
  if (/^wss?:/.test(endpoint)) return endpoint;
  const address = /^\d+$/.test(endpoint) ? `http://127.0.0.1:${endpoint}` : endpoint.replace(/^(?!https?:)/, 'http://');
  const response = await fetch(new URL('/json/version', address), {
    signal: AbortSignal.timeout(ANSWER_MS),
    redirect: 'manual',
  });
  const { webSocketDebuggerUrl } = (await response.json().catch(() => ({}))) as { webSocketDebuggerUrl?: string };
  if (!webSocketDebuggerUrl) throw new HarnessError('foreign_target', `What answers at ${endpoint} is not a browser.`);
  // The path is the browser's to give. The host stays the one that the user named.
  return new URL(new URL(webSocketDebuggerUrl).pathname, address.replace(/^http/, 'ws')).href;
}

async function connect(endpoint: string): Promise<Connection> {
  try {
    return await connectSocket(await socketOf(endpoint));
  } catch (error) {
    if (error instanceof HarnessError) throw error;
    const cause = messageOf((error as Error).cause ?? error);
    throw new HarnessError(
      'no_target',
      `Nothing answers at ${endpoint} (${cause}). Start the app with --remote-debugging-port.`,
    );
  }
}

/** The one page of a running browser whose address proves it ours. Until that is certain, no page is sent anything. */
export async function attachByNonce(endpoint: string, nonce: string): Promise<Tab> {
  const connection = await connect(endpoint);
  try {
    const { targetInfos } = await connection.send('Target.getTargets');
    const pages = targetInfos.filter(({ type }) => type === 'page' || type === 'webview');
    const ours = pages.filter(({ url }) => carriesNonce(url, nonce));
    if (ours.length !== 1) throw new HarnessError('foreign_target', refusal(endpoint, nonce, pages, ours));
    const { targetId } = ours[0] as Protocol.Target.TargetInfo;
    return await Tab.adopt(connection, targetId, async (tab) => {
      await tab.giveBack();
      connection.dispose();
    });
  } catch (error) {
    connection.dispose();
    throw error;
  }
}

function refusal(endpoint: string, nonce: string, pages: unknown[], ours: unknown[]): string {
  if (nonce === '') return `An empty nonce matches no page, so nothing at ${endpoint} was touched.`;
  if (ours.length > 1) return `${ours.length} pages at ${endpoint} have this cdpNonce, so none was touched.`;
  return `The browser at ${endpoint} has ${counted(pages.length, 'page')}, and none has cdpNonce=${nonce} in its query (before any #). Nothing was touched.`;
}
