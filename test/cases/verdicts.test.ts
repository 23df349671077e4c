// The rules of "no false green", each on a game that breaks it.
import { loop, onKey } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

const walker = loop('state.x = 0; state.hero = { hp: 3, bag: ["key"] };', "if (down.has('KeyD')) state.x += 2;");
const atFrame = (frame) => (t, run) => t.is(run.result.outcome.frame, frame);
const press = 'steps: [{ key: Space }]\nuntil: { frames: 10 }\n';

const corruptFiles = (uses) =>
  Object.fromEntries(
    Object.entries(uses).map(([what, [page, as]]) => [
      `a corrupt file as ${what}`,
      {
        page,
        routine: press,
        ends: 'game-error',
        says: new RegExp(`corrupt.png: what arrived is of no use as a ${as}`),
      },
    ]),
  );

scenarios({
  'until is met on its first true frame': {
    page: walker,
    routine: 'steps: [{ keyDown: d }]\nuntil: state.x >= 20',
    check: atFrame(10),
  },
  'a Set, a Map and a typed array compare as the report shows them': {
    page: loop('state.bag = new Set(["key"]); state.ammo = new Map([["rocket", 2]]); state.row = Uint8Array.of(1, 2);'),
    routine: `state: state
expect:
  - gameState: { path: bag, op: ne, value: [key] }
  - gameState: { path: ammo, value: {} }
  - gameState: { path: row, op: ne, value: [1, 2] }
  - gameState: { path: bag, op: contains, value: key }
  - gameState: { path: ammo, value: { rocket: 2 } }`,
    ends: 'expect',
    says: /bag is \["key"\]/,
    check: (t, { result }) =>
      t.deepEqual(
        result.expectations.map(({ ok }) => ok),
        [false, false, false, true, true],
      ),
  },
  "a ref gets the game's own copy of a module, whatever query the game loaded it with": {
    page: '<script type="module" src="counter.js?v=3"></script>',
    files: {
      'counter.js':
        'export let presses = 0; addEventListener("keydown", () => presses++);\nwindow.copies = (window.copies ?? 0) + 1;',
    },
    routine: `refs: { counter: "await import('./counter.js')", words: "'import(\\"./a.js\\")'" }
steps: [key: a]
expect: [counter.presses === 1, copies === 1, words.length === 16]`,
  },
  'a ref that made a copy of a module before the game loaded it is no guard': {
    page: onKey('(await import("./late.js?v=3")).hero.hp = 0;'),
    files: { 'late.js': 'export const hero = { hp: 3 };' },
    routine: `refs: { late: "await import('./late.js')" }\nsteps: [key: a]\nfail: late.hero.hp === 0`,
    ends: 'game-error',
    says: /late\.js was imported before the game loaded it as \/late\.js\?v=3/,
  },
  'until is remembered while the steps finish': {
    page: walker,
    routine: 'steps: [{ key: { code: d, frames: 20 } }]\nuntil: state.x === 6',
    check: (t, { result }) => t.deepEqual([result.outcome.frame, result.metrics.frames], [3, 21]),
  },
  'fail still counts after until was met': {
    page: walker,
    routine: 'steps: [{ key: { code: d, frames: 20 } }]\nuntil: state.x === 6\nfail: state.x > 30',
    ends: 'fail',
    says: /state\.x is 32/,
    check: atFrame(16),
  },
  'fail beats until on one frame': {
    page: walker,
    routine: 'steps: [{ keyDown: d }]\nuntil: state.x > 9\nfail: state.x > 9',
    ends: 'fail',
  },
  'an until that always held proves nothing': {
    page: walker,
    routine: 'steps: [{ key: d }]\nuntil: [state.x >= 0, state.x > 99]',
    ends: 'precondition-already-met',
  },
  'an until that held, stopped and held again is met': {
    page: loop('', 'state.calm = !down.size;'),
    routine: 'steps: [{ key: d }]\nuntil: state.calm',
    check: atFrame(4),
  },
  'a fail that holds at frame 0': {
    page: walker,
    routine: 'until: { frames: 5 }\nfail: state.x === 0',
    ends: 'precondition-already-met',
    check: atFrame(0),
  },
  'a fail that the last step makes true, with no frame after it': {
    page: walker,
    routine: 'steps: [{ eval: state.x = 9 }]\nfail: state.x === 9',
    ends: 'fail',
  },
  'a timeout shows the last reading': {
    page: walker,
    routine: 'until: state.hero.hp > 5',
    ends: 'timeout',
    says: /state\.hero\.hp is 3/,
    check: atFrame(30),
  },
  'frames extends the budget': { page: walker, routine: 'until: { frames: 100 }', check: atFrame(100) },
  'a waitUntil that runs out names itself': {
    page: walker,
    routine: 'steps: [{ waitUntil: { predicate: state.x > 0, maxFrames: 4 } }]',
    ends: 'timeout',
    says: /waitUntil.*4 frames: state\.x is 0/,
  },
  'every expectation is reported': {
    page: walker,
    routine: 'expect: [state.x === 1, state.x === 0, state.x === 2]',
    ends: 'expect',
    check: (t, run) =>
      t.deepEqual(
        run.result.expectations.map(({ ok }) => ok),
        [false, true, false],
      ),
  },
  'operators do not coerce': {
    page: walker,
    routine: `state: state\nexpect:
  - { kind: gameState, path: hero, op: eq, value: { bag: [key], hp: 3 } }
  - { kind: gameState, path: hero.hp, op: ne, value: "3" }
  - { kind: gameState, path: hero.bag, op: contains, value: key }
  - { kind: gameState, path: hero.bag.length, op: lte, value: 1 }
  - { kind: gameState, path: hero.bag.0, op: contains, value: ke }`,
  },
  'a change is signed': {
    page: walker,
    routine:
      'state: state\nsteps: [{ key: d }]\nexpect: [{ kind: gameStateChanged, path: x, by: 6 }, { kind: gameStateChanged, path: x, by: -1 }]',
    ends: 'expect',
    check: (t, run) =>
      t.deepEqual(
        [run.result.expectations.map(({ ok }) => ok), run.result.game.changed.x],
        [
          [true, false],
          [0, 6],
        ],
      ),
  },
  'what is missing is never true': {
    page: walker,
    routine: `state: state\nexpect:
  - { kind: gameState, path: hero.hpp, op: ne, value: 1 }
  - not: $state.hero.hpp < 0
  - $state.hero.hpp !== 1
  - $vars.nothing === undefined
  - not: { all: [state.x === 5, nobody.here] }
  - $state.hero.bag[3] !== "sword"`,
    ends: 'expect',
    says: /did you mean hp/,
    check: (t, run) => t.false(run.result.expectations.some(({ ok }) => ok)),
  },
  'the state can be tested with in, and used as data': {
    page: loop(
      'const frozen = Object.freeze({ list: Object.freeze([Object.freeze({ a: 1 })]), map: new Map([[1, 2]]) });',
    ),
    routine: `state: frozen\nexpect:\n  - '!("b" in $state) && $state.list.some((item) => item.a === 1) && $state.map.get(1) === 2'\n  - JSON.stringify($state.list) === '[{"a":1}]'`,
  },
  'a fail that was never readable guarded nothing': {
    page: walker,
    routine: 'until: { frames: 5 }\nfail: stat.x < 0',
    ends: 'unreadable',
  },
  'a fail that is unreadable at the end is named': {
    page: onKey('state.hero = null;', 'state.hero = {};'),
    routine: `${press}fail: state.hero.dead`,
    says: /unreadable on the last frame/,
  },
  'a promise is not a truth': {
    page: walker,
    routine: 'expect: Promise.resolve(false)',
    ends: 'unreadable',
    says: /promise/,
  },
  'a function is not a truth': { page: walker, routine: 'until: frame', ends: 'unreadable', says: /function/ },
  'no check makes a macro': { page: walker, routine: 'steps: [{ key: d }]', ends: 'macro' },
  'a check that was skipped is no check': {
    page: walker,
    routine: 'steps: [{ assert: state.x === 5, when: state.x > 0 }]',
    ends: 'macro',
  },
  'repeat while, when and remember': {
    page: walker,
    routine: `steps:
  - remember: { name: hero, js: state.hero }
  - eval: state.hero.hp = 1; state.hero.bag = []
  - repeat: { while: state.x < 18, steps: [{ key: d }] }
  - { key: d, when: state.x > 99 }
expect: [state.x === 18, $vars.hero.hp === 3]`,
  },
  'an endless repeat is a timeout': {
    page: walker,
    routine: 'steps: [{ repeat: { while: state.x === 0, steps: [{ wait: 1f }] } }]',
    ends: 'timeout',
  },
  'an eval may await game time': {
    page: walker,
    routine: 'steps: [{ eval: "await new Promise((done) => setTimeout(done, 100))" }]\nexpect: $frame === 6',
  },
  'an eval that throws fails its step': {
    page: walker,
    routine: 'steps: [{ eval: nobody.here() }]',
    ends: 'step',
    says: /nobody is not defined/,
  },
  'watch gives series': {
    page: walker,
    routine: 'watch: [state.x]\nsteps: [{ keyDown: d }]\nuntil: { frames: 1000 }',
    check: (t, { result }) => {
      const { points, ...rest } = result.watch['state.x'];
      t.deepEqual(rest, { first: 0, last: 2000, min: 0, max: 2000, changes: 1000 });
      t.true(points.length <= 400);
    },
  },

  'a throw, with its frame and line': {
    page: '<script src="thrower.js"></script>',
    files: { 'thrower.js': 'onkeydown = () => setTimeout(() => {\n  throw "plain text";\n}, 50);' },
    routine: press,
    ends: 'game-error',
    says: /plain text at thrower\.js:2/,
    check: atFrame(3),
  },
  'a throw that the game swallows': {
    page: onKey('setTimeout(() => null.x);', 'onerror = () => true;'),
    routine: press,
    ends: 'game-error',
    says: /TypeError/,
  },
  'a rejection that the game swallows': {
    page: onKey('throw new Error("quiet")', 'onunhandledrejection = (event) => event.preventDefault();'),
    routine: press,
    ends: 'game-error',
    says: /quiet/,
  },
  'console.error, with the line that would allow it': {
    page: onKey('console.error("low on %s", "mana")'),
    routine: press,
    ends: 'game-error',
    says: /ignoreErrors: \["low on mana"\]/,
  },
  'an error during the start': {
    page: '<script>let = = 1</script>',
    routine: 'until: { newErrors: 1 }',
    ends: 'game-error',
    says: /SyntaxError.*during the start/,
  },
  'an error in the handler of the last key': {
    page: onKey('null.x'),
    routine: 'steps: [{ keyDown: Space }]\nexpect: state.frames > 0',
    ends: 'game-error',
  },
  'a missing background': {
    page: onKey('canvas.style.background = "url(sky.png)"'),
    routine: press,
    ends: 'game-error',
    says: /sky\.png: 404/,
    check: (t, { result }) => t.like(result, { outcome: { frame: 1 }, metrics: { newErrors: 1 } }),
  },
  'a missing file that the game handles': {
    page: onKey('await fetch("level.json")'),
    routine: press,
    ends: 'game-error',
    says: /level\.json/,
  },
  'a corrupt image': {
    page: onKey('new Image().src = "corrupt.png"'),
    files: { 'corrupt.png': 'not a picture' },
    routine: press,
    ends: 'game-error',
    says: /corrupt\.png: what arrived is of no use/,
    check: atFrame(1),
  },
  ...corruptFiles({
    'a background': [onKey('canvas.style.background = "url(corrupt.png)"'), 'picture'],
    "a style's font": [
      '<style>@font-face { font-family: a; src: url(corrupt.png) }</style><p style="font-family: a">Hi',
      'font',
    ],
    "a script's font": [onKey('new FontFace("a", "url(corrupt.png)").load().catch(() => {})'), 'font'],
    'an audio element': [onKey('new Audio("corrupt.png")'), 'sound'],
    "an audio element's only source": ['<audio><source src="corrupt.png"></audio>', 'sound'],
    'a decoded sound': [
      onKey('new AudioContext().decodeAudioData(await (await fetch("corrupt.png")).arrayBuffer()).catch(() => {})'),
      'sound',
    ],
  }),
  'an intact background passes': {
    page: onKey('canvas.style.background = "url(sky.svg#day)"'),
    files: { 'sky.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' },
    routine: press,
  },
  'a timed refresh is a leak': {
    page: `<meta http-equiv="Refresh" content="600">${onKey('')}`,
    routine: press,
    check: (t, { result }) => t.like(result.determinism, { exact: false, leaks: [{ kind: 'refresh' }] }),
  },
  'a module that is not JavaScript': {
    page: '<script type="module" src="corrupt.png"></script>',
    routine: press,
    ends: 'game-error',
    says: /<script>/,
  },
  'a missing image is one error': {
    page: onKey('document.body.append(Object.assign(new Image(), { src: "favicon.png" }))'),
    routine: press,
    ends: 'game-error',
    check: (t, run) => t.is(run.result.metrics.newErrors, 1),
  },
  'a missing sheet of SVG symbols is not an icon of the browser': {
    page: onKey(`document.body.insertAdjacentHTML('beforeend', '<svg><use href="hud.svg#heart"/></svg>')`),
    routine: press,
    ends: 'game-error',
    says: /hud\.svg: 404.*frame 1\)/s,
  },
  'nor is a missing SVG filter': {
    page: onKey('canvas.style.filter = "url(effects.svg#glow)";'),
    routine: press,
    ends: 'game-error',
    says: /effects\.svg: 404.*frame 1\)/s,
  },
  'a page in place of the symbols is of no use': {
    page: '<svg><use href="fallback.html#heart"/></svg>',
    files: { 'fallback.html': '<!doctype html><p>Not found' },
    routine: 'until: { frames: 1 }',
    ends: 'game-error',
    says: /fallback\.html: .*of no use/,
  },
  'symbols load with no time passing': {
    page: onKey(`document.body.insertAdjacentHTML('beforeend', '<svg><use href="symbols.svg#heart"/></svg>');
      const asked = performance.now();
      document.querySelector('use').onload = () => { state.took = performance.now() - asked; }`),
    files: { 'symbols.svg': '<svg xmlns="http://www.w3.org/2000/svg"><circle id="heart" r="9"/></svg>' },
    routine: 'steps: [{ key: Space }]\nexpect: state.took === 0',
  },
  'a fail with nothing to play guards nothing': {
    page: loop(),
    routine: 'fail: state.frames > 20',
    ends: 'unreadable',
    says: /until: \{ frames: 30 \}/,
  },
  "a script that the page's own policy blocks": {
    page: '<iframe src="strict.html"></iframe>',
    files: {
      'strict.html': `<meta http-equiv="Content-Security-Policy" content="script-src 'self'"><script>start()</script>`,
    },
    routine: press,
    ends: 'game-error',
    says: /inline script/,
  },
  'ignored errors are still reported': {
    page: onKey('console.error("noise 7"); fetch("ads.js");'),
    routine: `ignoreErrors: ["/^noise \\\\d$/", ads.js]\n${press}`,
    check: (t, { result }) =>
      t.deepEqual([result.metrics.newErrors, result.newErrors.map(({ ignored }) => ignored)], [0, [true, true]]),
  },
  'one error in a flood of ignored ones': {
    page: onKey('for (let i = 0; i < 5000; i++) console.error(i === 77 ? "real" : "noise");'),
    routine: `ignoreErrors: [noise]\n${press}`,
    ends: 'game-error',
    says: /real/,
  },
  'newErrors in until excuses errors': {
    page: onKey('console.error("a"); setTimeout(() => null.x, 50)'),
    routine: 'steps: [{ keyDown: Space }]\nuntil: { newErrors: 2 }',
    check: atFrame(3),
  },
  'a negated newErrors excuses none': {
    page: onKey('console.error("a")'),
    routine: 'steps: [{ key: Space }]\nexpect: { not: { newErrors: 5 } }',
    ends: 'game-error',
  },
  'icons, other origins and refused autoplay are warnings': {
    page: `<link rel="icon" href="no.png"><img src="http://localhost:9/a.png">${loop('new Audio().play();')}`,
    routine: press,
    check: (t, run) => t.regex(run.result.warnings.join(), /localhost:9.*interact|interact.*localhost:9/s),
  },
  'log hears the start and the run': {
    page: onKey('console.info("score", { n: 5 })', 'console.log("booted");'),
    routine:
      'steps: [{ key: Space }]\nexpect: [{ log: booted }, { log: \'/score .*"n":5/\' }, { not: { log: other } }]',
  },
  'a hang says where': {
    page: loop('function spin() { while (true); }', 'if (down.size) spin();'),
    routine: `hangMs: 2000\n${press}`,
    ends: 'hang',
    says: /spin ← frame/,
    check: atFrame(1),
  },
  'an endless chain of promises is a hang': {
    page: onKey('for (;;) await null;'),
    routine: `hangMs: 700\n${press}`,
    ends: 'hang',
  },
  'the wall-time limit': {
    page: walker,
    routine: 'maxWallMs: 1500\nuntil: { frames: 9000000 }',
    ends: 'timeout',
    says: /maxWallMs/,
  },
  'a match may be a regex without its slashes': {
    page: `<p>Lives: 0</p>${walker}`,
    routine: "steps: [{ wait: 1f }]\nexpect: { not: { text: { match: '^Lives: \\d+' } } }",
    ends: 'expect',
  },
  'a match with brackets is still plain text': {
    page: loop('console.log("ready");'),
    routine: 'steps: [{ wait: 1f }]\nexpect: { log: "[error]" }',
    ends: 'expect',
  },
  'a step skipped by an unreadable when is named in the verdict': {
    page: walker,
    routine: 'steps: [{ assert: state.x === 9, when: staet.x === 0 }]\nuntil: { frames: 1 }',
    says: /skipped assert.*unreadable/,
  },
  'watch has the frame on which the game throws': {
    page: loop('state.n = 0;', "if (down.has('KeyD') && ++state.n === 3) null.x;"),
    routine: 'steps: [{ keyDown: d }]\nuntil: { frames: 9 }\nwatch: state.n',
    ends: 'game-error',
    check: (t, { result }) => t.is(result.watch['state.n'].last, 3),
  },
  'an error while the page is being left fails the run': {
    page: loop('onpagehide = () => state.save.now();'),
    routine: 'steps: [reload]\nuntil: { frames: 9 }',
    ends: 'game-error',
    says: /reading 'now'/,
    check: (t, { result }) => t.is(result.newErrors.length, 1),
  },
  "a routine's own checks judge a monkey whose effects only they can read": {
    page: '<script>let presses = 0; onkeydown = () => presses++;</script>',
    routine: 'steps: [{ monkey: { keys: [a], ms: 2000 } }]\nexpect: presses > 0',
  },
  'a game that is never ready': {
    page: walker,
    routine: 'ready: state.loaded\nuntil: { frames: 1 }',
    ends: 'load_failed',
    says: /state\.loaded is undefined/,
  },
  'frame 0 is where ready first holds': {
    page: walker,
    routine: 'ready: state.frames === 20\nexpect: state.frames === 20',
  },
  'refs may await, and wait for the game': {
    page: loop('', 'if (state.frames === 8) window.late = { n: 1 };'),
    files: { 'module.js': 'export const lives = 3;' },
    routine: 'refs: { game: "await import(\'./module.js\')", n: late.n }\nexpect: game.lives + n === 4',
  },
  'a snapshot past the limit is refused': {
    page: loop('state.text = "x".repeat(5e6);'),
    routine: 'state: state\nuntil: { frames: 1 }',
    ends: 'limit',
  },
});
