// Everything that tells the time, on the frame clock.
import { loop, onKey } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

/** A page whose `code` runs at the first key and leaves `state.got`, which has to equal `wanted`. */
const gets = (code, wanted, { setUp = '', html = '', settings = '', files } = {}) => ({
  page: html + onKey(code, setUp),
  files,
  routine: `${settings}state: state\nmaxFrames: 200\nsteps: [{ keyDown: a }]\nuntil: '"got" in state'`,
  check: (t, { result }) => t.deepEqual([result.game.snapshot.got, result.determinism.leaks], [wanted, []]),
});
const sleep =
  'const sleep = (ms) => new Promise((done) => setTimeout(done, ms)); const next = (target, type) => new Promise((done) => target.addEventListener(type, done, { once: true }));';
const box = (style) =>
  `<style>@keyframes spin { to { rotate: 1turn } }</style><div id="box" style="position:absolute;left:0;top:0;width:10px;height:10px;${style}"></div>`;

scenarios({
  'a fixed time step makes one step a frame': {
    page: loop(
      'let last, owed = 0; state.odd = 0;',
      'owed += time - (last ?? time - 1000 / 60); last = time; let steps = 0; while (owed >= 1000 / 60 - 1e-12) { owed -= 1000 / 60; steps++; } if (steps !== 1) state.odd++;',
    ),
    routine: 'until: { frames: 5000 }\nfail: state.odd > 0',
  },
  'fps, epoch, time zone and locale': gets(
    'await sleep(950); state.got = [since(), new Date().toLocaleString(), navigator.language, new Intl.DateTimeFormat().format(), Date().slice(0, 15)];',
    [9, '1.3.2030, 09:00:01', 'de-DE', '1.3.2030', 'Fri Mar 01 2030'],
    { setUp: sleep, settings: 'fps: 10\nepoch: 2030-03-01T00:00:00Z\ntimezone: Asia/Tokyo\nlocale: de-DE\n' },
  ),
  'the times that the browser writes down': gets(
    `await fetch('data.txt'); await sleep(1000); const { timing } = performance, [page] = performance.getEntriesByType('navigation'), file = performance.getEntriesByType('resource').at(-1);
     state.got = [new File([], 'a').lastModified === Date.now(), document.lastModified, timing.responseEnd - timing.navigationStart, page.toJSON().domComplete, page.duration, file.startTime, file.responseEnd];`,
    [true, '01/01/2025 00:00:00', 0, 0, 0, 0, 0],
    { setUp: sleep },
  ),
  'cookies expire by the date that the game sees': gets(
    `for (const [name, days] of [['kept', 1], ['gone', 1], ['gone', -1]]) document.cookie = name + '=1; Expires=' + new Date(Date.now() + days * 864e5).toUTCString();
     state.got = document.cookie;`,
    'kept=1',
    { settings: 'epoch: 2001-01-01T00:00:00Z\n' },
  ),
  'the patched functions behave as the real ones': gets(
    `class Day extends Date {} const day = new Day(5); const throws = (f) => { try { f(); } catch (error) { return error.name; } };
     const extra = await new Promise((done) => setTimeout((...args) => done(args), 0, 1, 2));
     state.got = [day instanceof Day && day instanceof Date, +day, new Date().constructor === Date, Date.length, setTimeout.name, extra, throws(() => requestAnimationFrame(5)), throws(() => setTimeout()), throws(() => crypto.getRandomValues(new Float32Array(1))), Number.isNaN(+new Date(undefined))];`,
    [true, 5, true, 7, 'setTimeout', [1, 2], 'TypeError', 'TypeError', 'TypeMismatchError', true],
  ),
  'a game that replaces built-ins': gets(
    'setTimeout(() => fetch("data.txt").then((r) => r.text()).then((text) => (state.got = text)), 20);',
    'hello',
    {
      files: { 'data.txt': 'hello' },
      html: `<script>class Map {} class Node {} class Event {} var origin = {}; const Real = Promise; window.Promise = function () { throw new Error('polyfill'); };
      Array.prototype.toJSON = () => 'oops'; Object.prototype.extra = 1; JSON.stringify = JSON.parse = null; window.MessageChannel = null;</script>`,
    },
  ),
  'nested timers are clamped, so they cannot stop time': gets(
    'let turns = 0; const start = performance.now(); while (performance.now() - start < 100) { await sleep(0); turns++; } state.got = turns;',
    31,
    { setUp: sleep },
  ),
  'a busy wait ends, and makes its frame a long one': gets(
    'const end = Date.now() + 300; while (Date.now() < end); const before = performance.now(); await new Promise(requestAnimationFrame); state.got = Math.round(performance.now() - before);',
    17,
  ),
  'idle callbacks, scheduled tasks and timeouts of signals': gets(
    'const got = []; await new Promise(requestIdleCallback); got.push(since()); await scheduler.postTask(() => got.push(since()), { delay: 110 }); await next(AbortSignal.timeout(100), "abort"); state.got = [...got, since()];',
    [1, 7, 13],
    { setUp: sleep },
  ),
  'a chain of messages takes no time': gets(
    'const { port1, port2 } = new MessageChannel(); let hops = 0; port1.onmessage = () => (++hops < 50 ? port2.postMessage(0) : (state.got = since())); port2.postMessage(0);',
    0,
  ),
  'a seed gives these numbers in every release': gets(
    'state.got = [Math.random(), crypto.randomUUID()];',
    [0.9918393280317118, 'b4eed720-3b11-478a-a28e-ca8cae164486'],
    { settings: 'seed: 7\n' },
  ),
  'looking uses no random numbers of the game': {
    page: loop(),
    routine:
      'steps: [{ reseed: 1 }, { remember: { name: a, js: Math.random() } }, { reseed: 1 }, { wait: 3f }, { remember: { name: b, js: Math.random() } }]\nfail: Math.random() > 2\nexpect: $vars.a === $vars.b',
  },

  'a transition and its events': gets(
    'const got = []; for (const type of ["run", "start", "end"]) box.addEventListener("transition" + type, () => got.push(since())); box.style.left = "300px"; await sleep(360); got.push(Math.round(box.offsetLeft)); await next(box, "transitionend"); state.got = got;',
    [0, 5, 150, 35],
    { setUp: sleep, html: box('transition: left 500ms 100ms linear') },
  ),
  'a CSS animation repeats, pauses and ends': gets(
    'const got = []; box.onanimationiteration = () => got.push(since()); box.style.animation = "spin 100ms 3"; await sleep(120); box.style.animationPlayState = "paused"; await sleep(500); box.style.animationPlayState = ""; await next(box, "animationend"); state.got = [...got, since()];',
    [5, 41, 47],
    { setUp: sleep, html: box('') },
  ),
  'a Web Animation and its promises': gets(
    'const move = box.animate({ left: "100px" }, 500); await move.ready; const got = [since(), move.playState, move.startTime === document.timeline.currentTime]; await move.finished; got.push(since()); move.playbackRate = -2; move.play(); await next(move, "finish"); state.got = [...got, since()];',
    [0, 'running', true, 29, 44],
    { setUp: sleep, html: box('') },
  ),
  'an animation in a shadow root': gets(
    'const root = box.attachShadow({ mode: "closed" }); root.innerHTML = "<style>@keyframes a { to { opacity: 0 } } p { animation: a 200ms }</style><p>"; await next(root, "animationend"); state.got = since();',
    11,
    { setUp: sleep, html: box('') },
  ),
  'an SVG animation, which does not run, is named': {
    page: '<svg><rect><animate attributeName="x" to="100" dur="1s"/></rect></svg>',
    routine: 'until: { frames: 1 }',
    check: (t, { result }) => t.regex(result.warnings.join(), /<animate>/),
  },
  'a view transition, and going back': gets(
    `await sleep(20); const change = document.startViewTransition(() => history.pushState(0, '', '#shop')); await change.ready; const got = [since()];
     await change.finished; got.push(since()); history.back(); await next(window, 'popstate'); state.got = [...got, since()];`,
    [1, 16, 16],
    { setUp: sleep },
  ),
  'observers hear on the frame of the change': gets(
    'const got = []; new ResizeObserver(([entry]) => got.push([since(), entry.contentRect.width])).observe(box); new IntersectionObserver(([entry]) => got.push([since(), entry.isIntersecting])).observe(box); await sleep(90); box.style.width = "20px"; await sleep(100); box.style.top = "-99px"; await sleep(100); state.got = got;',
    [
      [1, 10],
      [1, true],
      [6, 20],
      [12, false],
    ],
    { setUp: sleep, html: box('') },
  ),
  'a smooth scroll and its event': gets(
    'await sleep(20); scrollTo({ top: 500, behavior: "smooth" }); await next(window, "scroll"); state.got = [since(), scrollY];',
    [1, 500],
    { setUp: sleep, html: box('height:3000px') },
  ),
  'what comes under a resting mouse is hovered on that frame': {
    page:
      box('top:-99px;width:50px;height:50px') +
      onKey('setTimeout(() => (box.style.top = 0), 90); box.onmouseenter = () => (state.at = since());'),
    routine: 'steps: [{ hover: { x: 5, y: 5 } }, { keyDown: a }]\nuntil: state.at > 0\nexpect: state.at === 6',
  },

  'loads take no time, and end in the order of asking': gets(
    `const got = []; const done = (name) => () => got.push(name + since());
     fetch('big.bin').then(done('fetch')); const xhr = new XMLHttpRequest(); xhr.open('GET', 'big.bin'); xhr.onload = done('xhr'); xhr.send();
     const image = new Image(); image.onload = done('image'); image.src = 'dot.svg'; createImageBitmap(new ImageData(1500, 1500)).then(done('bitmap'));
     const reader = new FileReader(); reader.onload = done('reader'); reader.readAsText(new Blob(['a'])); crypto.subtle.digest('SHA-1', new Uint8Array(1)).then(done('digest'));
     await sleep(50); state.got = got;`,
    ['fetch0', 'xhr0', 'image0', 'bitmap0', 'reader0', 'digest0'],
    {
      setUp: sleep,
      files: {
        'big.bin': Buffer.alloc(8e6),
        'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>',
      },
    },
  ),
  'scripts, styles and imports take no time': gets(
    `await import('./first.js'); const add = (tag, fields) => next(document.head.appendChild(Object.assign(document.createElement(tag), fields)), 'load');
     await add('script', { src: 'plain.js' }); await add('link', { rel: 'stylesheet', href: 'look.css' }); state.got = [since(), window.second];`,
    [0, true],
    {
      setUp: sleep,
      files: {
        'first.js': 'import "./second.js";',
        'second.js': `window.second = true; ${'{ let a = 1; }'.repeat(1e5)}`,
        'plain.js': '',
        'look.css': '',
      },
    },
  ),
  'an import of modules that are loaded already takes no time': gets(
    `await import('./link0.js'); const got = new Set();
     for (let i = 0; i < 20; i++) { await sleep(20); const from = since(); await import('./link0.js'); got.add(since() - from); } state.got = [...got];`,
    [0],
    {
      setUp: sleep,
      files: Object.fromEntries(
        [0, 1, 2, 3, 4, 5, 6].map((n) => [`link${n}.js`, n < 6 ? `import './link${n + 1}.js';` : '']),
      ),
    },
  ),
  'a loop of messages that never ends is a leak, and stops nothing': {
    page: onKey('onmessage = () => postMessage(0); postMessage(0);'),
    routine: 'steps: [{ keyDown: a }]\nuntil: { frames: 5 }',
    says: /not exact: messages/,
  },
  'a lazy image loads when it is shown, and takes no time': gets(
    `state.waits = [];
     for (let i = 0; i < 3; i++) {
       const art = Object.assign(new Image(), { loading: 'lazy', src: 'lazy.svg?' + i, hidden: true });
       document.body.append(art);
       await sleep(50);
       const shown = since();
       art.hidden = false;
       await next(art, 'load');
       state.waits.push(since() - shown);
     }
     state.got = state.waits;`,
    [0, 0, 0],
    { setUp: sleep, files: { 'lazy.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' } },
  ),
  'a wait on shared memory is a leak, and is not outrun': {
    page: onKey(
      'await Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50).value; state.woke = true;',
    ),
    routine: 'maxFrames: 600\nsteps: [{ key: a }]\nuntil: state.woke',
    says: /not exact: threads/,
  },
  'storage takes no time': gets(
    `const opening = indexedDB.open('save'); opening.onupgradeneeded = () => opening.result.createObjectStore('slots'); await next(opening, 'success');
     const change = opening.result.transaction('slots', 'readwrite'); change.objectStore('slots').put(5, 'a'); await next(change, 'complete');
     await (await caches.open('c')).put('/x', new Response('y')); state.got = since();`,
    0,
    { setUp: sleep },
  ),
  'a download through a progress stream': gets(
    `const reader = (await fetch('big.bin')).body.getReader(); const stream = new ReadableStream({ async pull(out) { const { done, value } = await reader.read(); done ? out.close() : out.enqueue(value); } });
     state.got = [(await new Response(stream).arrayBuffer()).byteLength, since()];`,
    [8e6, 0],
  ),
  'a polling loop does not stop time': {
    page: onKey('for (;;) await fetch("data.txt");'),
    routine: 'steps: [{ keyDown: a }]\nuntil: { frames: 3 }',
  },
  "an image's load comes before the window's": {
    page: loop(
      'const image = new Image(); image.onload = () => (state.image = true); image.src = "dot.svg"; onload = () => (state.inOrder = state.image);',
    ),
    routine: 'expect: state.inOrder',
  },
});
