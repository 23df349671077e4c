import { loop, onKey } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

/** Keeps a line for each event of these types. */
const noting = (types, line) =>
  loop(`const seen = []; for (const type of '${types}'.split(' ')) addEventListener(type, (e) => seen.push(${line}));`);
const saw = (lines) =>
  `expect:\n  - ${JSON.stringify(`seen.join() === ${JSON.stringify(lines.join())}`)}\nwatch: [seen]`;
const PHONE =
  '<meta name="viewport" content="width=device-width"><style>canvas { touch-action: none; width: 100% }</style>';
const locking = loop(
  'state.x = state.y = 0; canvas.onclick = () => canvas.requestPointerLock(); canvas.onmousemove = (e) => { if (document.pointerLockElement) { state.x += e.movementX; state.y += e.movementY; state.trusted = e.isTrusted; } };',
);
const lock = '{ tap: { x: 50%, y: 50% } }';

scenarios({
  'a press of n frames is polled on n frames': {
    page: loop('state.held = 0;', "if (down.has('KeyA') && down.has('Space')) state.held++;"),
    routine: 'steps: [{ keys: { codes: [a, Space], ms: 250 } }]\nexpect: [state.held === 15, $frame === 16]',
  },
  'keys are trusted, and shifted': {
    page: noting('keydown', '[e.isTrusted, e.key, e.keyCode].join(" ")'),
    routine: `steps: [{ keys: [ShiftLeft, a] }, { key: Numpad1 }]\n${saw(['true Shift 16', 'true A 65', 'true 1 97'])}`,
  },
  'keys repeat only when asked': {
    page: noting('keydown', 'e.repeat'),
    routine: `steps: [{ key: { code: a, frames: 35 } }, { key: { code: a, frames: 35, repeat: true } }]\n${saw([false, false, true, true, true])}`,
  },
  'nothing but input is a gesture': {
    page: loop(),
    routine:
      'steps: [{ eval: "1" }, { screenshot: a }, { hover: { x: 5, y: 5 } }, { assert: "!navigator.userActivation.hasBeenActive" }, { key: a }]\nexpect: navigator.userActivation.hasBeenActive',
  },
  'buttons, counts and modifiers': {
    page: noting('click dblclick contextmenu', 'type + e.shiftKey + e.offsetX'),
    routine: `steps: [{ tap: { x: 10, y: 5, count: 2 } }, { tap: { x: { js: 4 * 5 }, y: 5, button: right, modifiers: [Shift] } }]\n${saw(['clickfalse10', 'clickfalse10', 'dblclickfalse10', 'contextmenutrue20'])}`,
  },
  'a drag by an offset in canvas pixels': {
    page: `<style>canvas { width: 200px }</style>${noting('pointerdown pointermove pointerup', 'e.buttons + "@" + e.clientX')}`,
    routine: `steps: [{ drag: { x: 20, y: 20, to: { dx: 80 }, frames: 2 } }]\n${saw(['0@10', '1@10', '1@30', '1@50', '0@50'])}`,
  },
  'a point off the screen is refused': { page: loop(), routine: 'steps: [{ tap: { x: 5000, y: 5 } }]', ends: 'step' },
  'the mouse by hand': {
    page: noting('mousedown mouseup', 'type + e.clientX'),
    routine: `steps: [{ pointer: { action: down, x: 5, y: 5 } }, { pointer: { action: up, x: 9, y: 5 } }]\n${saw(['mousedown5', 'mouseup9'])}`,
  },
  'lifting what is not down fails': { page: loop(), routine: 'steps: [{ pointer: up }]', ends: 'step' },
  'text is typed by its keys': {
    page: `<input id="field">${noting('keydown', 'e.code')}`,
    routine:
      'steps: [{ tap: { selector: input } }, { typeText: "Zé 7!" }]\nexpect: [field.value === "Zé 7!", seen.includes("KeyZ")]',
  },
  'the wheel scrolls, and its events come on its frame': {
    page: `<div style="height:2000px">${noting('wheel scroll', 'type + state.frames')}</div>`,
    routine:
      'steps: [{ eval: state.frames = 0 }, { scroll: 120 }]\nexpect: [scrollY === 120, seen.join(" ") === "wheel0 scroll0"]',
  },
  'a tapped button is no longer active on the next frame, however fast that comes': {
    page: `${PHONE}<button onclick="window.taps = 1">Go</button>`,
    routine: `device: Pixel 5\nsteps: [{ tap: Go }]\nexpect: [window.taps === 1, "!document.querySelector(':active')"]`,
  },
  'a tap on a phone is a touch, and a click on its frame': {
    page:
      PHONE +
      noting('touchstart touchend click', 'type + (e.changedTouches?.[0].identifier ?? "") + "@" + state.frames'),
    routine: `device: Pixel 5\nsteps: [{ eval: state.frames = 0 }, { tap: { x: 50%, y: 50% } }]\n${saw(['touchstart0@0', 'touchend0@3', 'click@3'])}`,
  },
  'two fingers pinch': {
    page: PHONE + noting('touchmove', 'e.touches.length'),
    routine: `device: Pixel 5\nsteps:\n  - pointer: { action: down, x: 40%, y: 50% }\n  - drag: { x: 50%, y: 50%, to: { x: 90%, y: 50% }, frames: 3 }\n  - pointer: { action: move, x: 10%, y: 50% }\n${saw([2, 2, 2, 1])}`,
  },
  'taps that are game seconds apart are no double tap': {
    page: PHONE + noting('click', 'e.detail'),
    routine: `device: Pixel 5\nsteps: [{ tap: { x: 9, y: 9 } }, { wait: 10s }, { tap: { x: 9, y: 9 } }]\n${saw([1, 1])}`,
  },
  'look adds up exactly': {
    page: locking,
    routine: `steps: [${lock}, { look: { dx: 1000, dy: -7, frames: 3 } }, ${lock}]\nexpect: [state.x === 1000, state.y === -7, state.trusted]`,
  },
  'Escape ends the lock, and look then fails': {
    page: locking,
    routine: `steps: [${lock}, { key: Escape }, { look: 5 }]`,
    ends: 'step',
    says: /pointer lock/,
  },
  'a lock needs a gesture': {
    page: loop('canvas.requestPointerLock().catch((error) => (state.refused = error.name));'),
    routine: 'expect: [state.refused === "NotAllowedError", document.pointerLockElement === null]',
  },
  'a gamepad': {
    page: loop(
      'state.held = 0; ongamepadconnected = (e) => (state.index = e.gamepad.index);',
      'const pad = navigator.getGamepads()[1]; if (pad instanceof Gamepad && pad.buttons[9].pressed && pad.axes[1] === 0.5) state.held++;',
    ),
    routine:
      'steps: [{ gamepad: { buttons: [Start], axes: [0, 0.5], index: 1, frames: 5 } }]\nexpect: [state.held === 5, state.index === 1]',
    check: (t, run) => t.regex(run.result.steps[0].detail, /emulated/),
  },
  'a hidden page has timers and no frames': {
    page: noting('blur focus visibilitychange', 'type + document.hidden'),
    routine: `steps:\n  - eval: state.frames = 0; setInterval(() => state.ticks = (state.ticks ?? 0) + 1, 100)\n  - visibility: hidden\n  - wait: 1s\n  - assert: state.frames === 0 && state.ticks === 10\n  - visibility: visible\n${saw(['blurtrue', 'visibilitychangetrue', 'visibilitychangefalse', 'focusfalse'])}`,
  },
  'a resize is heard before the next frame': {
    page: noting('resize', 'innerWidth'),
    routine: `steps: [{ resize: 320x200 }]\n${saw([320])}`,
  },
  'reseed repeats the numbers': {
    page: loop(),
    routine:
      'steps: [{ reseed: 5 }, { remember: { name: a, js: Math.random() } }, { reseed: 5 }, { remember: { name: b, js: Math.random() } }, { remember: { name: c, js: Math.random() } }]\nexpect: $vars.a === $vars.b && $vars.b !== $vars.c',
  },
  'dialogs are accepted and logged': {
    page: onKey('state.sure = confirm("Quit?"); state.name = prompt("Name?", "Ada");'),
    routine: 'steps: [{ key: a }]\nexpect: [state.sure, state.name === "Ada"]',
    check: (t, run) => t.regex(run.result.logs[0].text, /confirm.*Quit\?/),
  },
  'a popup is closed and named': {
    page: onKey('open("https://example.invalid/store").focus(); state.opened = true;'),
    routine: 'steps: [{ key: a }]\nexpect: state.opened',
    check: (t, run) => t.regex(run.result.warnings.join(), /example\.invalid\/store/),
  },
  'pixel and screenChanged see the one frame that differs': {
    page: loop(
      'const g = canvas.getContext("2d"); let held = 0;',
      'if (down.size) held++; g.fillStyle = held === 4 ? "#f80" : "#123"; g.fillRect(0, 0, 400, 300);',
    ),
    routine:
      'steps: [{ keyDown: a }]\nuntil: { all: [{ pixel: { x: 50%, y: 50%, color: "rgb(255, 136, 0)" } }, { kind: screenChanged }] }',
    check: (t, run) => t.is(run.result.outcome.frame, 4),
  },
  'pixel sees one frame of a WebGL canvas': {
    page: loop(
      'const gl = canvas.getContext("webgl");',
      'gl.clearColor(down.size, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);',
    ),
    routine: 'steps: [{ wait: 2f }, { key: { code: a, frames: 1 } }]\nfail: { pixel: { x: 5, y: 5, color: "#f00" } }',
    ends: 'fail',
  },
  'no mouse is over the game until a step moves it there': {
    page: loop(),
    routine: 'steps: [{ wait: 5f }, screenshot]\nexpect: document.querySelector(":hover") === null',
  },
  'what is off the screen has no colour, and does not stay the same': {
    page: loop(),
    routine: `expect:
  - pixel: { x: 9000, y: 5, color: white }
  - not: { pixel: { x: 9000, y: 5, color: red } }
  - not: { screenChanged: { clip: { x: 9000, y: 0, width: 9, height: 9 } } }`,
    ends: 'expect',
    says: /off screen/,
    check: (t, { result }) => t.false(result.expectations.some(({ ok }) => ok)),
  },
  'pixel sees what covers the canvas': {
    page: `${loop('const g = canvas.getContext("2d"); g.fillStyle = "red"; g.fillRect(0, 0, 400, 300);')}<p style="position:fixed;inset:0;margin:0;background:#00f">`,
    routine: 'expect: { pixel: { x: 5, y: 5, color: red, tolerance: 9 } }',
    ends: 'expect',
    says: /#0000ff/,
  },
  'a still screen has not changed': { page: loop(), routine: 'until: { kind: screenChanged }', ends: 'timeout' },
});
