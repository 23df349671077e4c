// A page that has played other runs must be, to a game, the same as a new one.
import { inlineRoutine } from '../../harness/routine/index.ts';
import { playFresh } from '../../harness/run/play/play-fresh.ts';
import { Rig } from '../../harness/run/rig.ts';
import test from '../ava.ts';
import { project } from '../project.ts';

const LAYOUT = `<!doctype html><style>button:hover { color: red } body { height: 2000px; margin: 0 }</style>
<button style="width: 200px; height: 100px">Go</button><input>`;

const WITNESS = `${LAYOUT}<script>
const button = document.querySelector('button');
const look = () => ({
  name, cookie: document.cookie, stored: localStorage.length + sessionStorage.length, global: typeof leftOver,
  history: [history.length, history.state], referrer: document.referrer, time: performance.now(), random: Math.random(),
  view: [innerWidth, innerHeight, scrollY, visualViewport.scale, document.visibilityState, document.hasFocus()],
  activated: navigator.userActivation.hasBeenActive, hovered: button.matches(':hover'), pads: navigator.getGamepads(),
  isScreenTaken: Boolean(document.pointerLockElement ?? document.fullscreenElement),
});
const seen = { first: look(), sound: new AudioContext().state, events: [] };
Promise.all([indexedDB.databases(), caches.keys(), navigator.serviceWorker.getRegistrations()])
  .then((kept) => (seen.kept = kept));
for (const type of 'pointerover pointermove pointerdown click dblclick keydown keyup blur resize scroll'.split(' ')) {
  addEventListener(type, ({ pointerId, movementX, buttons, detail, shiftKey, repeat, timeStamp }) =>
    seen.events.push({ type, pointerId, movementX, buttons, detail, shiftKey, repeat, timeStamp }));
}
addEventListener('paste', ({ clipboardData }) => (seen.pasted = [clipboardData.types, clipboardData.getData('text')]));
__GAME_DEBUG__ = { snapshot: () => ({ ...seen, last: look() }) };
</script>`;

const LITTERER = `${LAYOUT}<iframe srcdoc="<script>onpagehide = () => (document.cookie = 'framed=1')</script>"></iframe><script>
leftOver = localStorage.a = sessionStorage.a = 'a=1';
indexedDB.open('saves');
caches.open('files');
history.pushState('state', '', '#second');
onpagehide = onbeforeunload = onunload = () => (name = localStorage.late = document.cookie = 'late=1');
onclick = () => new AudioContext().resume();
</script>`;

const ON_CHANGE = "new MutationObserver(() => (location.href = 'witness.html')).observe(document, { childList: true })";
const TIDY_UP = "name = ''; for (const key of ['late', 'framed']) document.cookie = key + '=; max-age=0'";
const withControl = (code: string) => ({ keys: ['ControlLeft', code] });
const WITNESS_STEPS = [{ wait: '3f' }, { eval: 'history.back()' }, { tap: 'Go' }, withControl('KeyV'), { wait: '3f' }];
const onClick = (js: string) => [{ eval: `onclick = () => ${js}; 0` }, { tap: 'Go' }];

/** What each earlier run does, and whether its page can be used again. */
const EARLIER = {
  'litters and taps': [[{ tap: 'Go' }, { keyDown: 'ShiftLeft' }, { keyDown: 'KeyA' }], true],
  'scrolls, resizes and hides': [[{ key: 'End' }, { resize: '300x200' }, { visibility: 'hidden' }], true],
  'goes to another of its pages': [[{ eval: "location.href = 'witness.html'" }, { eval: TIDY_UP }], true],
  'locks the pointer': [onClick('document.body.requestPointerLock()'), true],
  'fills the screen': [onClick('document.body.requestFullscreen()'), true],
  'fails with an error': [onClick('missing()'), true],
  copies: [[{ tap: { selector: 'input' } }, { typeText: 'a' }, ...['KeyA', 'KeyC'].map(withControl)], true],
  'acts when its document changes': [[{ eval: ON_CHANGE }], true],
  'keeps a cookie': [[{ eval: "(cookieStore.onchange = () => (document.cookie = 'a=1'))()" }], false],
  'names its window': [[{ eval: "name = 'kept'" }], false],
  'keeps pressing': [[{ pointer: { action: 'down', target: 'Go' } }], false],
  'holds a lock, which is a leak': [[{ eval: "navigator.locks.request('a', () => new Promise(() => {})); 0" }], false],
  'has a service worker': [[{ eval: "await navigator.serviceWorker.register('worker.js'); 0" }], false],
};

for (const device of [{ viewport: '400x300' }, { device: 'iPhone 13' }]) {
  test(`a used page is as good as new, with ${JSON.stringify(device)}`, async (t) => {
    const cwd = project(t, { 'witness.html': WITNESS, 'litterer.html': LITTERER, 'worker.js': '' });
    const rig = new Rig();
    t.teardown(() => rig.close());

    async function play(game: string, steps: unknown, more = {}) {
      const body = { game, steps, offline: true, ...device, ...more };
      let runsOnPage = 0;
      let picture: Buffer | undefined;
      const { result } = await playFresh(rig, await inlineRoutine({ cwd, name: 'reuse', body }), {
        outDir: `${cwd}/out`,
        runDir: `${cwd}/out`,
        beforeClose: async ({ page }) => {
          runsOnPage = page.tab.past.origins.length;
          if (game === 'witness.html' && 'viewport' in device) picture = await page.capture();
        },
      });
      return { result, runsOnPage, picture };
    }

    const fresh = await play('witness.html', WITNESS_STEPS);
    t.is(fresh.result.status, 'macro', fresh.result.verdict);
    t.like(fresh.result.game.snapshot, { first: { activated: false }, sound: 'suspended', last: { activated: true } });
    for (const [what, [steps, isReused]] of Object.entries(EARLIER)) {
      const earlier = await play('litterer.html', steps, { storage: { given: 1 } });
      t.is(earlier.result.ok, what !== 'fails with an error', earlier.result.verdict);
      const { result, runsOnPage, picture } = await play('witness.html', WITNESS_STEPS);
      t.deepEqual(result.game, fresh.result.game, `after a run that ${what}`);
      t.deepEqual(picture, fresh.picture, `after a run that ${what}`);
      t.is(result.verdict, fresh.result.verdict);
      t.is(runsOnPage > 1, isReused, `after a run that ${what}`);
    }
    t.is((await play('witness.html', WITNESS_STEPS, { timezone: 'Asia/Tokyo' })).runsOnPage, 1);
  });
}

test('a page that dies before it has the game is no verdict on the game', async (t) => {
  const cwd = project(t, { 'index.html': LAYOUT });
  const rig = new Rig();
  t.teardown(() => rig.close());
  const routine = await inlineRoutine({ cwd, name: 'unlucky', body: { until: { frames: 2 } } });
  const playAfter = (crashes: number) =>
    playFresh(rig, routine, {
      outDir: `${cwd}/out`,
      runDir: `${cwd}/out`,
      beforeLoad: async ({ tab }) => {
        if (crashes-- > 0) tab.cdp.send('Page.crash').catch(() => {});
      },
    });
  t.like(await playAfter(1), { result: { status: 'pass', newErrors: [] } });
  t.like(await playAfter(9), { error: 'browser_failed' });
});
