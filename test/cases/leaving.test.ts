// Errors of a page that is being left, which the browser itself no longer reports.
import { loop } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

const reload = 'steps: [reload]\nuntil: { frames: 2 }';
const save = 'async function save(why) { await null; throw new Error(why); }';
const reported =
  (...messages) =>
  (t, { result }) =>
    t.deepEqual(result.newErrors.map(({ message }) => message.replace('Error: ', '')).sort(), messages.sort());

scenarios({
  'a rejection in any handler of a page that is going fails the run': {
    page: loop(`${save}
      addEventListener('pagehide', () => save('listener'));
      document.addEventListener('visibilitychange', { handleEvent: () => save('object') });
      onpagehide = () => save('property');
      addEventListener('pagehide', () => { save('chain').then(() => {}); });
      addEventListener('pagehide', () => { Promise.all([save('all')]); });
      addEventListener('pagehide', () => { Promise.reject(new Error('rejected')); });
      addEventListener('pagehide', () => { new Promise(() => { throw new Error('made'); }); });`),
    routine: reload,
    ends: 'game-error',
    check: reported('listener', 'object', 'property', 'chain', 'all', 'rejected', 'made'),
  },
  'so it does when the game itself goes to another page': {
    page: loop(`${save} onkeydown = () => { location = '?next'; };
      addEventListener('pagehide', async () => { await save('hidden'); });
      addEventListener('beforeunload', () => { save('warned'); console.error('logged'); });`),
    routine: 'steps: [{ key: a }]\nuntil: { frames: 9 }',
    ends: 'game-error',
    check: reported('hidden', 'warned', 'logged'),
  },
  'an error that the game swallows by reloading still counts': {
    page: loop("onkeydown = () => { throw new Error('oops'); }; onerror = () => { location.reload(); return true; };"),
    routine: 'steps: [{ key: a }]\nuntil: { frames: 9 }',
    ends: 'game-error',
    check: reported('oops'),
  },
  'so do the errors of an iframe that goes with its page': {
    page: '<iframe src="saver.html"></iframe>',
    files: {
      'saver.html': `<script>${save}
        onpagehide = () => save('rejected');
        addEventListener('pagehide', () => { console.error('logged'); throw new Error('thrown'); });</script>`,
    },
    routine: reload,
    ends: 'game-error',
    check: reported('rejected', 'logged', 'thrown'),
  },
  'a fail that holds as the game leaves is not lost with the page': {
    page: loop('onkeydown = () => { state.dead = true; location.reload(); };'),
    routine: 'steps: [{ key: a }]\nuntil: { frames: 9 }\nfail: state.dead',
    ends: 'fail',
  },
  'nor is the routine, on a page that only sends the game on': {
    page: loop(`onkeydown = () => { location = '?loading'; };
      if (location.search === '?loading') requestAnimationFrame(() => { location = '?loaded'; });
      if (location.search === '?loaded') onload = () => { location = '?level'; };
      if (location.search === '?level') setTimeout(() => { state.dead = true; }, 150);`),
    routine: 'steps: [{ key: a }, { wait: 20f }]\nfail: state.dead\nexpect: state.frames > 0',
    ends: 'fail',
  },
  'nor on one that the game has written afresh': {
    page: loop(`onkeydown = () => { document.write('<p>Again</p>'); document.close(); onkeyup = () => { location = '?level'; }; };
      if (location.search) setTimeout(() => { state.dead = true; }, 150);`),
    routine: 'steps: [{ key: a }, { wait: 20f }]\nfail: state.dead\nexpect: state.frames > 0',
    ends: 'fail',
  },
  'what a page reports before it sends the game on is heard, at the start too': {
    page: loop(`onkeydown = () => { location = '?checking'; };
      const next = { '': '?menu', '?checking': '?saving', '?saving': '?level' }[location.search];
      if (next) { console.log('passed' + location.search + '.'); location = next; }
      if (location.search === '?checking') __HARNESS__.signal('cheated');`),
    routine: `steps: [{ assert: { log: passed. } }, { wait: 5f }, { key: a }, { assert: { log: passed?saving } }]
expect: { not: { signal: cheated } }`,
    ends: 'expect',
    says: /the signal cheated came on frame 5/,
  },
  'a last error counts when no time has passed': {
    page: `<script>${save} onpagehide = () => save('early');</script>`,
    routine: `ready: "true"\n${reload}`,
    ends: 'game-error',
  },
  'what the game reports after it has asked to leave is heard': {
    page: loop('onkeydown = () => { location.reload(); __HARNESS__.signal("died"); console.group("bye"); };'),
    routine: 'steps: [{ key: a }]\nexpect: [{ signal: died }, { log: bye }]',
  },
  "what a game tears down for the routine's own reload is not judged": {
    page: loop('onbeforeunload = () => { state.dead = true; };'),
    routine: `${reload}\nfail: state.dead`,
  },
  'a rejection that the game handles, however late, is none of our business': {
    page: loop(`${save}
      const removed = () => save('removed');
      addEventListener('pagehide', removed);
      removeEventListener('pagehide', removed);
      const count = function () { localStorage.count = Number(localStorage.count ?? 0) + (this === window); };
      addEventListener('pagehide', count);
      addEventListener('pagehide', count);
      addEventListener('pagehide', async () => {
        const late = Promise.reject(new Error('late'));
        save('caught').finally(() => {}).catch(() => {});
        Promise.allSettled([save('settled'), Promise.reject(new Error('settled'))]);
        try { await new Promise((_, reject) => reject(new Error('awaited'))); } catch {}
        try { await (async () => Promise.reject(new Error('returned')))(); } catch {}
        try { await late; } catch {}
      });`),
    routine: `${reload}\nexpect: localStorage.count === '1'`,
  },
});
