import { judgeMotion, MOTIONS } from '../../harness/mcp/motion.ts';
import test from '../ava.ts';

const at = (x, y, forward = { x: 0, y: 1 }) => ({ position: { x, y }, forward });
const holding = (before, after, stirred = false) =>
  MOTIONS.filter((motion) => judgeMotion('Car', motion, { before, after, stirred }).ok);

test('travel is judged against where the node faces', (t) => {
  t.deepEqual(holding(at(0, 0), at(1, 5)), ['forward', 'moving', 'activity']);
  t.deepEqual(holding(at(0, 0), at(1, -5)), ['backward', 'moving', 'activity']);
  t.deepEqual(holding(at(0, 0), at(-5, 1)), ['sideways', 'moving', 'activity']);
  t.deepEqual(holding(at(0, 0), at(5, 0, { x: 2, y: 0 })), ['forward', 'moving', 'activity']);
  t.deepEqual(holding(at(0, 0), at(0, 0)), ['still']);
  t.deepEqual(holding(at(0, 0), at(0, 0), true), ['still', 'activity']);
});

test('what cannot be read satisfies nothing', (t) => {
  t.deepEqual(holding(undefined, undefined), []);
  t.deepEqual(holding({}, {}), []);
  t.deepEqual(holding(at(0, 0), { position: { x: 0, y: 5 } }), ['moving', 'activity']);
});
