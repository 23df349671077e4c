// An iframe keeps its window, with all our patches and listeners, when its first, blank document is replaced.
// The probe is then run a second time, and has only to take hold of the new document.

const AGAIN = Symbol.for('game-harness.documents');
const binders: (() => void)[] = [];

/** Runs `bind` now, and again for each later document of this window. */
export function withDocument(bind: () => void): void {
  binders.push(bind);
  bind();
}

export function installOnce(install: () => void): void {
  const earlier: (() => void)[] | undefined = Reflect.get(window, AGAIN);
  for (const bind of earlier ?? []) bind();
  if (earlier) return;
  Object.defineProperty(window, AGAIN, { value: binders });
  install();
}
