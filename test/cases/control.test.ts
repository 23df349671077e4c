import { readFileSync } from 'node:fs';
import { scenarios } from '../scenarios.ts';

/** A button that shows on frame 10 or so, a key, and a clock that needs neither. */
const page = `<canvas width="400" height="200" style="display:block"></canvas><button hidden>Go</button><script>
  const s = { ticks: 0, clicks: 0, keys: 0, presses: [] };
  window.__GAME_DEBUG__ = { snapshot: () => s };
  const button = document.querySelector('button');
  button.onclick = () => { s.clicks++; s.player = { hp: 3 }; };
  onkeydown = () => s.keys++;
  onpointerdown = (event) => s.presses.push([event.clientX, event.clientY]);
  (function tick() {
    button.hidden = ++s.ticks < 15;
    if (location.hash === '#idle' && s.ticks > 25 && s.keys === 0) throw new Error('nobody came');
    requestAnimationFrame(tick);
  })();
</script>`;

const controlOf = (run) => JSON.parse(readFileSync(run.result.control.reportPath, 'utf8')).result;
const timing = ({ steps }) => steps.map(({ type, startFrame, endFrame }) => [type, startFrame, endFrame]);

scenarios({
  'a routine that needs its input passes, and its control waits for exactly as long as the input took': {
    page,
    files: { 'parts/press.yaml': 'steps: [{ tap: Go }, { key: { code: a, frames: 7 } }]' },
    routine: `control: true
steps:
  - repeat: { times: 2, steps: [{ run: ../parts/press.yaml }] }
  - { key: b, when: $state.clicks === 2 }
  - { key: c, when: $state.clicks === 0 }
expect: $state.keys === 3`,
    says: /without its input it fails/,
    check(t, run) {
      const control = controlOf(run);
      t.deepEqual(timing(control), timing(run.result));
      t.like(control.game.snapshot, { ticks: run.result.game.snapshot.ticks, clicks: 0, keys: 0, presses: [] });
      t.like(run.result.control, { status: 'fail', kind: 'expect' });
    },
  },
  'a routine that only needs the time that its target took to show is hollow': {
    page,
    routine: 'control: true\nsteps: [{ tap: Go }]\nexpect: $state.ticks > 15',
    ends: 'control',
    says: /passes without its input too/,
    check: (t, run) => t.is(run.result.outcome.span.line, 4),
  },
  'a routine with no input cannot pass a control': {
    page,
    routine: 'control: true\nuntil: $state.ticks > 15',
    ends: 'control',
    says: /no input/,
  },
  'a failure needs no control': {
    page,
    routine: 'control: true\nsteps: [{ key: a }]\nexpect: $state.keys === 2',
    ends: 'expect',
    check: (t, run) => t.falsy(run.result.control),
  },
  'a press elsewhere shows a check that any press would meet': {
    page,
    routine: 'control: { tap: { nx: 0.25, ny: 0.5 } }\nsteps: [{ tap: Go }]\nexpect: $state.presses.length === 1',
    ends: 'control',
    check(t, run) {
      t.deepEqual(controlOf(run).game.snapshot.presses, [[100, 100]]);
      t.deepEqual(timing(controlOf(run)), timing(run.result));
    },
  },
  'a press elsewhere is made even when the routine has no input': {
    page,
    routine: `control: { tap: { nx: 0.5, ny: 0.5 }, holdFrames: 9 }
steps: [{ wait: 2f }]
expect: $state.presses.length === 0`,
    check: (t, run) => t.is(controlOf(run).metrics.frames, 12),
  },
  'a guard that only input makes readable does not keep the checks from failing the control': {
    page,
    routine: 'control: true\nsteps: [{ tap: Go }]\nfail: $state.player.hp < 1\nexpect: $state.clicks === 1',
  },
  'a control run that cannot be judged is an error': {
    page,
    routine: 'control: true\nsteps: [{ tap: Go }]\nfail: $state.player.hp < 1',
    ends: 'unreadable',
    says: /its control run, without its input, could not be judged/,
  },
  'a bot that passes without its input is hollow': {
    page,
    files: {
      'idle.ts': "export default { tick(bot) { bot.press('a', 1); if (bot.frame > 9) bot.done(true, 'alive'); } };",
    },
    routine: 'control: true\nsteps: [{ bot: ../idle.ts }]',
    ends: 'control',
    says: /passes without its input too.*alive/,
    check: (t, run) => t.is(controlOf(run).game.snapshot.keys, 0),
  },
  "a bot's verdict that needs its input is enough, beside a guard that does not": {
    page,
    files: { 'keen.ts': "export default { tick(bot) { bot.press('a', 1); if (bot.state.keys) bot.done(true); } };" },
    routine: 'control: true\nsteps: [{ bot: ../keen.ts }]\nfail: $state.clicks > 0',
    says: /without its input it fails/,
  },
  'a bot that cannot read what only input brings about has failed its control': {
    page,
    files: { 'reader.ts': 'export default { tick: (bot) => bot.done(bot.state.player.hp === 3) };' },
    routine: 'control: true\nsteps: [{ tap: Go }, { bot: ../reader.ts }]',
    says: /without its input it fails/,
  },
  'a game that breaks in the control run fails': {
    page,
    routine: `control: true
steps: [{ eval: "location.hash = 'idle'" }, { key: { code: a, frames: 28 } }]
expect: $state.keys === 1`,
    ends: 'game-error',
    says: /In the control run.*nobody came/,
  },
});
