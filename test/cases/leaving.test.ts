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
