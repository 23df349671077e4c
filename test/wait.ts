import { setTimeout as sleep } from 'node:timers/promises';

/** The first truthy answer of `ask`. The limit is only there to end a test that has failed. */
export async function eventually(ask, limitMs = 60_000) {
  const end = Date.now() + limitMs;
  while (Date.now() < end) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(20);
  }
  throw new Error(`Never came true: ${ask}`);
}
