// Many small routines in one command, so that they share a browser. Each is then a test of its own.
import test from './ava.ts';
import { harness, project } from './project.ts';

/**
 * A scenario has a `routine` in YAML, and its own `page` unless the routine names a game. It must pass, unless it has
 * `ends` (an outcome's kind or an error's code). Its verdict and readings must match `says`.
 */
export function scenarios(all, prepare = async (_dir) => {}) {
  const entries = Object.entries(all).map(([title, scenario], index) => ({ title, name: `s${index}`, ...scenario }));
  const files = {};
  for (const { name, page, routine, files: own } of entries) {
    Object.assign(files, own);
    if (page) files[`${name}.html`] = `<!doctype html><meta charset="utf-8"><body style="margin:0">${page}`;
    files[`routines/${name}.yaml`] = `${page ? `game: ../${name}.html\n` : ''}${routine}`;
  }
  files['harness.yaml'] = 'offline: true\nviewport: 480x300\nmaxFrames: 30\n';

  const cleanUps = [];
  const runs = [];
  test.before(async () => {
    const dir = project({ teardown: (cleanUp) => cleanUps.push(cleanUp) }, files);
    await prepare(dir);
    const { json } = await harness(dir, ['run', '--json', '--workers', '1', ...entries.map(({ name }) => name)]);
    runs.push(...json.runs);
  });
  test.after.always(() => {
    for (const cleanUp of cleanUps) cleanUp();
  });

  for (const { title, name, ends, says, check } of entries) {
    test(title, (t) => {
      const run = runs.find(({ result }) => result.routine.name === name);
      const { status, outcome, verdict, expectations } = run.result;
      const story = [verdict, run.message, outcome.detail, ...expectations.map((each) => each.detail)].join('\n');
      t.is(status === 'pass' ? undefined : (run.error ?? outcome.kind), ends, story);
      if (says) t.regex(story, says);
      check?.(t, run);
    });
  }
}
