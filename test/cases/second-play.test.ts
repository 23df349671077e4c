// A hang's place comes from playing the run again. Whatever that play does, the hang stands.
import { inlineRoutine } from '../../harness/routine/index.ts';
import { byPlayingAgain } from '../../harness/run/play/find-hang.ts';
import { playFresh } from '../../harness/run/play/play-fresh.ts';
import { Rig } from '../../harness/run/rig.ts';
import test from '../ava.ts';
import { project } from '../project.ts';

test('a hang that does not happen again is a hang, with no place', async (t) => {
  const cwd = project(t, { 'index.html': '<script>onkeydown = ({ key }) => { while (key === "h"); }</script>' });
  const rig = new Rig();
  t.teardown(() => rig.close());
  const pressing = (key: string) =>
    inlineRoutine({ cwd, name: key, body: { hangMs: 1500, steps: [{ wait: '4f' }, { key }], until: { frames: 20 } } });
  const place = { outDir: `${cwd}/out`, runDir: `${cwd}/out` };

  const findHang = byPlayingAgain(rig, await pressing('a'), place);
  const { result } = await playFresh(rig, await pressing('h'), { ...place, findHang });
  t.like(result, { status: 'fail', outcome: { kind: 'hang', frame: 4, source: undefined } });
  t.regex(result.verdict, /did not hang there when it was played again/);
});
