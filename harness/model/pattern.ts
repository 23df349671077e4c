/** A test for text from a pattern that users write: a substring, or a `/regex/` with optional flags. */
export function matcher(pattern: string): (text: string) => boolean {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(pattern) ?? [];
  if (source === undefined) return (text) => text.includes(pattern);
  const regex = new RegExp(source, flags);
  return (text) => regex.test(text);
}
