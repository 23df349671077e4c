const FETCH_MS = 5000;

/** What a game's server answers at `url`, if it answers. Redirects are not followed: they could leave that server. */
export async function fetchAnswer(url: URL, accept = '*/*'): Promise<{ ok: boolean; text: string } | undefined> {
  try {
    const signal = AbortSignal.timeout(FETCH_MS);
    const response = await fetch(url, { headers: { accept }, redirect: 'manual', signal });
    return { ok: response.ok, text: await response.text() };
  } catch {
    return undefined;
  }
}

/** The text at `url`, if the server has it. */
export async function fetchText(url: URL, accept?: string): Promise<string | undefined> {
  const answer = await fetchAnswer(url, accept);
  return answer?.ok ? answer.text : undefined;
}
