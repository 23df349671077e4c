// A page whose script never returns can be asked where it is only by something that was on before. The debugger
// would do, but it turns off the cache of compiled scripts and slows WebAssembly. A slow profiler costs nothing.
import type { StackFrame } from '../model/source.ts';
import { orGiveUp } from '../support/abortable.ts';
import { type CDPSession, ignore, type Protocol } from './cdp.ts';

const SAMPLE_MS = 50;
/** How many of the last samples are taken to be of the hang. */
const SAMPLES = 6;

type ProfileNode = Protocol.Profiler.ProfileNode;

export interface Stuck {
  frame?: number;
  stack: StackFrame[];
}

export async function keepSampling(cdp: CDPSession): Promise<void> {
  await Promise.all([
    cdp.send('Profiler.enable'),
    cdp.send('Profiler.setSamplingInterval', { interval: SAMPLE_MS * 1000 }),
    cdp.send('Profiler.start'),
  ]).catch(ignore);
}

/** Ends the page's script and says where it was stuck, if it was. `frameExpression` is evaluated afterwards. */
export async function breakOut(cdp: CDPSession, frameExpression: string): Promise<Stuck> {
  // They wait in line behind the script, and so are ahead of whatever the page would run next.
  const stopped = cdp.send('Profiler.stop');
  const asked = cdp.send('Runtime.evaluate', { expression: frameExpression, returnByValue: true });
  const answers = Promise.all([stopped, asked]);
  if (!(await orGiveUp(answers, SAMPLES * SAMPLE_MS))) cdp.send('Runtime.terminateExecution').catch(ignore);
  const [samples, frame] = (await orGiveUp(answers)) ?? [];
  return { frame: frame?.result.value, stack: samples ? stuckIn(samples.profile) : [] };
}

/** The calls that most of the last samples share, innermost first: a loop's helpers come and go, and it stays. */
function stuckIn({ nodes, samples = [] }: Protocol.Profiler.Profile): StackFrame[] {
  const parents = new Map(nodes.flatMap((node) => (node.children ?? []).map((id) => [id, node] as const)));
  const stackOf = (node?: ProfileNode): ProfileNode[] => (node ? [node, ...stackOf(parents.get(node.id))] : []);
  const stacks = samples
    .slice(-SAMPLES)
    .map((id) => stackOf(nodes.find((node) => node.id === id)).filter(({ callFrame }) => callFrame.url !== ''))
    .filter((stack) => stack.length > 0);
  const isUsual = (node: ProfileNode): boolean => stacks.filter((stack) => stack.includes(node)).length > SAMPLES / 2;
  const [deepest = []] = stacks.map((stack) => stack.filter(isUsual)).sort((a, b) => b.length - a.length);
  return deepest.map(placeOf);
}

/** A sample knows its line but not its column, so on a function's first line it is where the function starts. */
function placeOf({ callFrame, positionTicks = [] }: ProfileNode): StackFrame {
  const [busiest] = positionTicks.toSorted((a, b) => b.ticks - a.ticks);
  const firstLine = callFrame.lineNumber + 1;
  const line = busiest?.line ?? firstLine;
  const column = line === firstLine ? callFrame.columnNumber + 1 : 1;
  return { url: callFrame.url, line, column, function: callFrame.functionName || undefined };
}
