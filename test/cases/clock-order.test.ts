// Random programs of timers, animation frames and promise jobs run in the order that a simple model gives.

import fc from 'fast-check';
import test from '../ava.ts';
import { harness, project } from '../project.ts';

const FRAMES = 8;
const FRAME_MS = 20;

const { task } = fc.letrec((tie) => ({
  task: fc.record({
    by: fc.constantFrom('timeout', 'timeout', 'interval', 'frame', 'promise'),
    delay: fc.constantFrom(0, 0, 1, 3, 10, 20, 45),
    cancels: fc.option(fc.nat(12), { freq: 2 }),
    tasks: fc.oneof(
      { maxDepth: 9, depthSize: 'xlarge' },
      fc.constant([]),
      fc.array(tie('task'), { minLength: 1, maxLength: 2 }),
    ),
  }),
}));
const programs = fc.sample(fc.array(task, { minLength: 2, maxLength: 5 }), { seed: 3, numRuns: 150 });

/** Runs a program on a scheduler. It is sent to the page as text, so it uses nothing from outside. */
function execute(program, scheduler, log) {
  const cancellers = [];
  const start = (each) => {
    const id = cancellers.length;
    let turns = 0;
    const run = () => {
      log.push(`${id}@${scheduler.now()}`);
      if (++turns === 9) cancellers[id]();
      if (turns > 1) return;
      if (each.cancels !== null) cancellers[each.cancels]?.();
      each.tasks.forEach(start);
    };
    cancellers.push(scheduler[each.by](run, each.delay));
  };
  program.forEach(start);
}

/** The order of a frame, as plainly as it can be put. */
function model(program) {
  const log = [];
  const timers = new Set();
  const frames = new Set();
  const jobs = [];
  let now = 0;
  let nesting = 0;
  const run = (callback, depth) => {
    nesting = depth;
    callback();
    while (jobs.length > 0) jobs.shift()();
  };
  const timeout = (callback, delay) => {
    const timer = { callback, due: now + Math.max(delay, nesting > 5 ? 4 : 0), depth: nesting + 1 };
    timers.add(timer);
    return () => timers.delete(timer);
  };
  const scheduler = {
    now: () => now,
    timeout,
    interval(callback, delay) {
      const tick = () => {
        cancel = timeout(tick, Math.max(delay, 1));
        callback();
      };
      let cancel = timeout(tick, Math.max(delay, 1));
      return () => cancel();
    },
    frame(callback) {
      frames.add(callback);
      return () => frames.delete(callback);
    },
    promise(callback) {
      jobs.push(callback);
      return () => {};
    },
  };

  run(() => execute(program, scheduler, log), 0);
  for (let end = FRAME_MS; end <= FRAMES * FRAME_MS; end += FRAME_MS) {
    const nextDue = () => [...timers].sort((a, b) => a.due - b.due).find(({ due }) => due <= end);
    for (let timer = nextDue(); timer; timer = nextDue()) {
      timers.delete(timer);
      now = timer.due;
      run(timer.callback, timer.depth);
    }
    now = end;
    for (const callback of [...frames]) if (frames.delete(callback)) run(callback, 0);
  }
  return log;
}

const page = `<script>
const __name = (fn) => fn, programs = ${JSON.stringify(programs)}, logs = [];
const execute = ${execute};
const cancellable = (start, cancel) => (callback, delay) => { const id = start(callback, delay); return () => cancel(id); };
function next() {
  const start = performance.now(), log = [];
  logs.push(log);
  execute(programs[logs.length - 1], {
    now: () => performance.now() - start,
    timeout: cancellable(setTimeout, clearTimeout),
    interval: cancellable(setInterval, clearInterval),
    frame: cancellable(requestAnimationFrame, cancelAnimationFrame),
    promise: cancellable((callback) => Promise.resolve().then(callback), () => {}),
  }, log);
}
</script>`;

test('callbacks run in the order, and at the times, that the model gives', async (t) => {
  const turn = [{ eval: 'next()' }, { wait: `${FRAMES}f` }, { eval: 'logs.push([...logs.pop()])' }];
  const routine = { fps: 1000 / FRAME_MS, state: 'logs', steps: [{ repeat: { times: programs.length, steps: turn } }] };
  const dir = project(t, { 'index.html': page, 'routines/order.json': JSON.stringify(routine) });
  const { result } = (await harness(dir, ['run', 'order', '--json'])).json.runs[0];
  const expected = programs.map(model);
  t.true(expected.flat().length > 2000, 'the programs do something');
  t.deepEqual(result.game.snapshot, expected, result.verdict);
});
