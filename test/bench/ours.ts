import { harness, writeFiles } from '../project.ts';

/** Plays a routine through the command, and gives its result. A benchmark of a failing run would mean nothing. */
export async function play(dir: string, routine: object) {
  writeFiles(dir, { 'routines/bench.json': JSON.stringify(routine) });
  const { exit, json, text } = await harness(dir, ['run', 'bench', '--json']);
  if (exit !== 0) throw new Error(json.runs[0]?.result.verdict ?? text);
  return json.runs[0].result;
}
