// An iframe keeps its window, with all our patches and listeners, when its first, blank document is replaced.
// The probe has then to take hold of the new document. Only some browsers run it a second time.
import { hop, listen, listenAgain } from '../natives.ts';
import { wrap } from '../patch.ts';

const AGAIN = Symbol.for('game-harness.documents');
const binders: (() => void)[] = [];
let bound = document;

/** Runs `bind` now, and again for each later document of this window. */
export function withDocument(bind: () => void): void {
  binders.push(bind);
  bind();
}

function bindNewDocument(): void {
  if (bound === document) return;
  bound = document;
  for (const bind of binders) bind();
}

export function installOnce(install: () => void): void {
  const earlier: (() => void) | undefined = Reflect.get(window, AGAIN);
  earlier?.();
  if (earlier) return;
  Object.defineProperty(window, AGAIN, { value: bindNewDocument });
  listen(window, 'pagehide', () => hop().then(bindNewDocument));
  listen(window, 'readystatechange', bindNewDocument);
  // Writing to a document that has loaded opens it too.
  for (const method of ['open', 'write', 'writeln'] as const) {
    wrap(Document.prototype, method as 'write', (real) => {
      const result = real();
      listenAgain();
      return result;
    });
  }
  install();
}
