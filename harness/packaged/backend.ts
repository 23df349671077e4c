// An app's own server on this machine.
import type { Expectation } from '../model/results.ts';
import { HarnessError } from '../support/errors.ts';
import { fetchAnswer } from '../support/http.ts';
import { shorten } from '../support/words.ts';
import type { Family } from './family.ts';

/** `/health`, or `http://localhost:4000/version 1.2.3`: it must answer 2xx, and with that text if one is given. */
export interface HttpCheck {
  address: string;
  text: string;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(hostname);
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

export function parseHttpCheck(check: string): HttpCheck {
  const [, address = '', text = ''] = /^\s*(\S*)\s*(.*)$/s.exec(check) ?? [];
  const url = URL.parse(address, address.startsWith('/') ? 'http://localhost' : undefined);
  if (url && /^https?:$/.test(url.protocol) && isLoopback(url)) return { address, text };
  throw new HarnessError('usage', `The HTTP check "${check}" needs a path such as /health, or a URL on localhost.`);
}

/** Nothing is sent to a port that the app does not hold: a dev server could answer in its place. */
export async function runHttpCheck({ address, text }: HttpCheck, page: string, family?: Family): Promise<Expectation> {
  const label = text ? `GET ${address} contains "${text}"` : `GET ${address}`;
  const miss = (detail: string): Expectation => ({ label, ok: false, detail });
  const url = URL.parse(address, page);
  if (!url || !isLoopback(url)) return miss("the game's window is not served from localhost, so give a whole URL");
  if (!(await family?.holdsPort(portOf(url)))) return miss(`the app is not listening on port ${portOf(url)}`);
  const answer = await fetchAnswer(url);
  if (!answer) return miss('it did not answer');
  return {
    label,
    ok: answer.ok && answer.text.includes(text),
    detail: `it answered ${answer.status} ${shorten(answer.text)}`,
  };
}
