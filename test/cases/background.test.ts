// Scripts that run beside the page: one that never starts is the game's error, even if the game keeps quiet about it.
import { onKey } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

const starting = (code, says) => ({
  page: onKey(code),
  files: { 'broken.js': '\nlet = = 1;', 'idle.js': '' },
  routine: 'steps: [{ key: a }]\nuntil: { frames: 9 }',
  ends: says && 'game-error',
  says,
});

scenarios({
  'a worker with a syntax error': starting('new Worker("broken.js")', /SyntaxError.* at broken\.js:2/),
  'a module worker with a syntax error': starting('new Worker("broken.js", { type: "module" })', /broken\.js/),
  'a missing worker': starting('new Worker("none.js")', /none\.js: 404/),
  'a missing shared worker': starting('new SharedWorker("none.js")', /none\.js/),
  'a missing service worker': starting('navigator.serviceWorker.register("none.js").catch(() => {})', /none\.js: 404/),
  'a missing worklet': starting('new AudioContext().audioWorklet.addModule("none.js").catch(() => {})', /none\.js/),
  'a sound shared worker is a leak, and its script is not waited for': {
    ...starting('new SharedWorker("idle.js")'),
    check: (t, { result }) => t.like(result.determinism.leaks, { length: 1, 0: { kind: 'threads' } }),
  },
});
