import fc from 'fast-check';
import { Shrinker } from '../../harness/run/monkey/shrink.ts';
import { firstChange } from '../../harness/steps/monkey/stillness.ts';
import { endingOf } from '../../probes/players/ending.ts';
import test from '../ava.ts';

const press = (code, frames) => ({ steps: [{ type: 'key', code, frames }], frames: (frames ?? 3) + 1 });

/** Shrinks against a model of a game: `isFault` gets the steps so far and the frames that they took. */
async function shrink(moves, isFault) {
  const replay = async (candidate) => {
    const made = [];
    let frame = 0;
    for (const { steps } of candidate) {
      const frames = steps.reduce((sum, step) => sum + (step.frames ?? 3), 0);
      made.push({ steps, frames });
      frame += frames;
      if (
        isFault(
          made.flatMap((move) => move.steps),
          frame,
        )
      )
        return made;
    }
  };
  return (await new Shrinker(await replay(moves), replay, () => true).shrink()).flatMap((move) => move.steps);
}

test('a sequence is found again in any noise, with plain presses', async (t) => {
  const noise = fc.array(fc.tuple(fc.constantFrom(...'abcxyz'), fc.constantFrom(undefined, 30)), { maxLength: 60 });
  const property = fc.asyncProperty(noise, noise, async (first, second) => {
    const moves = [['a', 9], ...first, ['b'], ...second, ['c']].map(([code, frames]) => press(code, frames));
    const steps = await shrink(moves, (made) => /a.*b.*c/.test(made.map(({ code }) => code).join('')));
    t.deepEqual(
      steps.map(({ code, frames }) => [code, frames]),
      [...'abc'].map((code) => [code, undefined]),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a detour gives way to doing the last thing twice', async (t) => {
  const moves = [...'pxyzid'].map((code) => press(code));
  const steps = await shrink(moves, (made) => /^p(xyzid|idd)$/.test(made.map(({ code }) => code).join('')));
  t.is(steps.map(({ code }) => code).join(''), 'pidd');
});

test('input that only passes the time becomes one wait', async (t) => {
  const moves = [press('a'), ...Array.from({ length: 200 }, () => press('x')), press('b')];
  const steps = await shrink(moves, (made, frame) => made[0].code === 'a' && made.at(-1).code === 'b' && frame > 500);
  t.deepEqual(
    steps.map(({ type, code }) => code ?? type),
    ['a', 'wait', 'b'],
  );
});

test('clocks are no sign of life, and anything else is', (t) => {
  const frames = [0, 12, 66, 132, 210, 214, 400, 1000];
  const change = (of) => firstChange(frames.map((frame) => ({ frame, facts: { n: of(frame) } })));
  t.falsy(change((frame) => frame * 16.67));
  t.falsy(change((frame) => 90 - Math.floor(frame / 60)));
  t.truthy(change((frame) => Number(frame > 300)));
  t.truthy(change((frame) => frame + (frame > 210 ? 80 : 0)));
  t.truthy(change((frame) => Math.sin(frame)));
});

test('an ending is announced, not mentioned', (t) => {
  for (const line of ['GAME OVER', 'You win!', 'Player 2 wins', "It's a draw"]) t.truthy(endingOf(null, [line]), line);
  for (const line of ['Reach the end to win', 'Paused', 'Score 10']) t.falsy(endingOf(null, [line]), line);
  t.truthy(endingOf({ phase: 'gameover' }, []));
  t.truthy(endingOf({ isOver: true }, []));
  t.falsy(endingOf({ isOver: false, enemies: [{ state: 'dead', dead: true }] }, []));
});
