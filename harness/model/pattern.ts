const SLASHED = /^\/(.+)\/([imsu]*)$/s;

/** A test for text from a pattern that users write: a substring, or a `/regex/` with optional flags. */
export function matcher(pattern: string): (text: string) => boolean {
  const [, source, flags] = SLASHED.exec(pattern) ?? [];
  if (source === undefined) return (text) => text.includes(pattern);
  const regex = new RegExp(source, flags);
  return (text) => regex.test(text);
}

/** What plain text hardly ever holds: an anchor, a class such as `\d` or `[0-9]`, `.*`, or `this|that`. */
const REGEX_SYNTAX = /^\^|[^\d\s]\$$|\\[dswb.]|\.[*+]|\[\w-\w|\w\|\w/;

/** A predicate's `match`. Taking a regex without its slashes for a substring would leave a `fail` that cannot fire. */
export function lenientMatcher(pattern: string): (text: string) => boolean {
  const asWritten = matcher(pattern);
  if (SLASHED.test(pattern) || !REGEX_SYNTAX.test(pattern)) return asWritten;
  try {
    const regex = new RegExp(pattern);
    return (text) => asWritten(text) || regex.test(text);
  } catch {
    return asWritten;
  }
}
