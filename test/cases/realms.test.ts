// Iframes, workers, and the documents that a game goes on to.
import { loop, onKey } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

const exact = (t, run) => t.deepEqual(run.result.determinism.leaks, []);
const files = {
  'inner.html': loop(
    'window.state = state; state.born = Date.now(); state.lot = Math.random(); onkeydown = () => null.x;',
    'parent.postMessage(state.frames, "*");',
  ),
  'ticker.js':
    'let asked; onmessage = () => { asked = performance.now(); setInterval(() => postMessage([Math.round(performance.now() - asked), Math.random(), name]), 100); };',
  'slow.js':
    'onmessage = ({ data }) => { let sum = 0; for (let i = 0; i < data; i++) sum += Math.sqrt(i); postMessage(data); };',
  'loader.js': 'import "./ticker.js"; postMessage(await (await fetch("ticker.js")).text());',
  'painter.js':
    'onmessage = ({ data }) => { const g = data.getContext("2d"); let n = 0; (function frame() { g.fillStyle = ++n > 20 ? "#0f0" : "#f00"; g.fillRect(0, 0, 400, 300); requestAnimationFrame(frame); })(); };',
  'porter.js': 'onmessage = ({ ports: [port] }) => (port.onmessage = ({ data }) => port.postMessage(data + 1));',
  'thrower.js': 'setTimeout(() => Promise.reject(new Error("in a worker")), 200);',
  'spinner.js':
    'onmessage = ({ data }) => setTimeout(() => { Atomics.store(data, 0, 1); Atomics.wait(data, 1, 0); }, 100);',
  'second.html': loop('state.second = true; state.now = Date.now();'),
  'sw.js': 'oninstall = (event) => event.waitUntil(caches.open("a").then((cache) => cache.add("sw.js")));',
};
const saver = loop(
  'state.coins = Number(localStorage.coins); state.born = Date.now(); onkeydown = () => (localStorage.coins = state.coins + 1);',
);

scenarios({
  'an iframe that comes later starts on the same clock': {
    page: onKey(
      'state.at = Date.now(); window.f = Object.assign(document.createElement("iframe"), { src: "inner.html" }); document.body.append(f);',
    ),
    files,
    routine:
      'steps: [{ wait: 1s }, { keyDown: a }, { wait: 10f }, { assert: f.contentWindow.state.frames === 10 && f.contentWindow.state.born === state.at }, { eval: f.remove() }, { wait: 2f }]',
    check: exact,
  },
  'an iframe whose blank window was looked at is stepped, and each has numbers of its own': {
    page: onKey(
      'for (const _ of [1, 2]) document.body.appendChild(Object.assign(document.createElement("iframe"), { src: "inner.html" })).contentWindow.Date;',
    ),
    routine:
      'steps: [{ keyDown: a }, { wait: 10f }]\nexpect:\n  - frames[1].state.frames === 10\n  - frames[0].state.lot !== frames[1].state.lot',
    check: exact,
  },
  'an idle iframe is woken by input': {
    page: '<iframe srcdoc="<button onclick=\'setTimeout(() => (top.woken = true), 50)\'>Go</button>"></iframe>',
    routine: 'steps: [{ wait: 5f }, { tap: { x: 20, y: 20, space: page } }]\nuntil: window.woken',
  },
  'a key may change the address while game time is behind the wall': {
    page: onKey('history.pushState(0, "", "#shop"); document.body.innerHTML = "<h1>Shop</h1>";'),
    routine: 'fps: 240\nsteps: [reload, { key: a }, { screenshot: shop }]\nexpect: { text: Shop }',
  },
  'a sandboxed iframe is stepped': {
    page: `<iframe sandbox="allow-scripts" src="inner.html"></iframe>${loop('onmessage = ({ data }) => (state.inner = data);')}`,
    routine: 'until: { frames: 50 }\nfail: state.inner !== state.frames',
    check: exact,
  },
  'an iframe that reloads itself goes on': {
    page: '<iframe id="f" src="inner.html"></iframe>',
    routine:
      'steps: [{ eval: f.contentWindow.location.reload() }, { wait: 5f }]\nexpect: f.contentWindow.state.frames === 5',
    check: exact,
  },
  'an error in an iframe fails the run': {
    page: '<iframe src="inner.html"></iframe>',
    routine: 'steps: [{ tap: { x: 20, y: 20, space: page } }, { key: a }]\nuntil: { frames: 20 }',
    ends: 'game-error',
    says: /inner\.html/,
  },
  'workers have game time, their own numbers and their names': {
    page: onKey(
      'for (const w of workers) w.postMessage(0);',
      'state.got = []; const workers = ["a", "b"].map((name) => new Worker("ticker.js", { name })); for (const w of workers) w.onmessage = ({ data }) => state.got.push(data);',
    ),
    routine: 'state: state\nsteps: [{ wait: 1s }, { keyDown: a }, { wait: 200ms }]\nexpect: state.got.length === 4',
    check(t, run) {
      const { got } = run.result.game.snapshot;
      t.deepEqual(
        got.map(([ms, , name]) => name + ms),
        ['a100', 'b100', 'a200', 'b200'],
      );
      t.is(new Set(got.map(([, number]) => number)).size, 4);
      exact(t, run);
    },
  },
  'answers come in the order of asking, with no time passing': {
    page: onKey(
      'for (const size of [3e7, 1]) { const w = new Worker("slow.js"); w.onmessage = ({ data }) => state.got.push(data + "@" + since()); w.postMessage(size); }',
      'state.got = [];',
    ),
    routine: 'steps: [{ key: a }]\nexpect: state.got.join() === "30000000@0,1@0"',
  },
  'a module worker that loads as it starts': {
    page: onKey('new Worker("loader.js", { type: "module" }).onmessage = () => (state.at = since());'),
    routine: 'steps: [{ key: a }]\nexpect: state.at === 0',
    check: (t, run) => t.true('ticker.js' in run.revision),
  },
  'a worker that is talked to through a port': {
    page: onKey(
      'port1.onmessage = ({ data }) => (data < 5 ? port1.postMessage(data) : (state.at = since())); port1.postMessage(0);',
      'const { port1, port2 } = new MessageChannel(); new Worker("porter.js").postMessage(0, [port2]);',
    ),
    routine: 'steps: [{ key: a }]\nexpect: state.at === 0',
  },
  "a worker's canvas is on the screen": {
    page: loop(
      'const surface = canvas.transferControlToOffscreen(); new Worker("painter.js").postMessage(surface, [surface]);',
    ),
    routine:
      'steps: [{ wait: 10f }, { assert: { pixel: { x: 5, y: 5, color: "#f00" } } }, { wait: 10f }]\nexpect: { pixel: { x: 5, y: 5, color: "#0f0" } }',
    check: exact,
  },
  'an error in a worker fails the run': {
    page: loop('new Worker("thrower.js");'),
    routine: 'until: { frames: 20 }',
    ends: 'game-error',
    says: /in a worker at thrower\.js:1/,
  },
  'a missing worker fails the run': {
    page: loop('new Worker("gone.js");'),
    routine: 'until: { frames: 20 }',
    ends: 'game-error',
    says: /gone\.js/,
  },
  'threads are a leak, and are waited for': {
    page: onKey(
      'new Worker("spinner.js").postMessage(shared);',
      'const shared = new Int32Array(new SharedArrayBuffer(8));',
    ),
    routine: 'maxFrames: 600\nsteps: [{ keyDown: a }]\nuntil: shared[0] === 1',
    says: /not exact: threads/,
  },
  'a service worker installs with no time passing': {
    page: onKey(
      'await navigator.serviceWorker.register("sw.js"); await navigator.serviceWorker.ready; state.at = since();',
    ),
    routine: 'steps: [{ key: a }]\nexpect: state.at === 0',
    check: exact,
  },

  'storage is set once, and the clock, variables and frame 0 survive a reload': {
    page: saver,
    routine: `state: state\nstorage: { coins: 5 }\nsteps: [{ remember: { name: born, js: state.born } }, { key: a }, { wait: 1s }, reload]
expect: [{ kind: gameStateChanged, path: coins, by: 1 }, state.coins === 6, state.born - $vars.born > 1000, $frame === 64]`,
  },
  'a game that goes to another page': {
    page: onKey('console.log("leaving"); setTimeout(() => (location.href = "second.html"), 110);'),
    routine: 'steps: [{ keyDown: a }]\nuntil: state.second\nexpect: [{ log: leaving }, state.now % 1000 === 160]',
    check: (t, run) => t.is(run.result.outcome.frame, 8),
  },
  'a link that is tapped': {
    page: '<a href="second.html">Next</a>',
    routine: 'steps: [{ tap: Next }, { key: a }]\nexpect: state.second',
  },
  'a navigation that offline blocks leaves the game': {
    page: onKey('location.href = "https://example.invalid/";'),
    routine: 'steps: [{ key: a }]\nexpect: state.frames >= 7',
    check: (t, run) => t.regex(run.result.warnings.join(), /example\.invalid/),
  },
  'locks, streams of blobs and cameras are named as leaks': {
    page: onKey(`navigator.locks.request('save', () => {}); new Blob(['a']).stream();
      navigator.mediaDevices.getUserMedia({}).catch(() => {});`),
    routine: 'steps: [{ key: a }]\nexpect: state.frames > 0',
    check: (t, { result }) => {
      t.false(result.determinism.exact);
      const named = result.determinism.leaks.map(({ kind, detail }) => `${kind}: ${detail}`);
      t.regex(named.join(), /^threads: a Web Lock.*,stream: a Blob.*,stream: a camera/);
    },
  },
  'a page that reloads for ever': {
    page: '<script>location.reload()</script>',
    routine: 'until: { frames: 1 }',
    ends: 'load_failed',
  },
});
