import * as z from 'zod';
import type { NodeInfo } from '../../model/nodes.ts';
import type { RunResult } from '../../model/results.ts';
import type { GamePage } from '../../run/session/game-page.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted, shorten } from '../../support/words.ts';
import { names, written } from '../arguments.ts';
import { briefErrors, briefWatch, observed, unlessEmpty, withSteps } from '../brief.ts';
import { loadSequel } from '../load.ts';
import { someLines } from '../looking.ts';
import { judgeMotion, MOTIONS } from '../motion.ts';
import { playOn } from '../playing.ts';
import { defineTool } from '../tool.ts';
import { STEP_GUIDE } from '../vocabulary.ts';

const MOST_EVENTS = 10;

export const gameInput = defineTool({
  name: 'game_input',
  description: `Plays steps in the running game with trusted input, and says what changed in its state, text and events. State builds up over calls, and time stands still between them. A step that cannot be done gives ok: false.\n${STEP_GUIDE}`,
  fields: {
    steps: written.unwrap().describe('Played in order.'),
    observe: names.describe('Node names or expressions to follow meanwhile.'),
    settleMs: z.number().min(0).optional().describe('Game time to let pass after the steps.'),
    expect: z.record(z.string(), z.enum(MOTIONS)).optional().describe('Node name to how it must have moved.'),
  },
  async run({ steps, observe = [], settleMs, expect = {} }, call) {
    if (steps.length === 0) throw new HarnessError('usage', 'There are no steps. To only look, call game_observe.');
    const { game } = call;
    const { page } = game.live;
    const movers = Object.keys(expect);
    const followed = [...new Set([...observe, ...movers])];
    const watch = [...followed, ...movers.filter((name) => expect[name] === 'activity').map(childCount)];
    const routine = await loadSequel(
      'input',
      { steps: settleMs ? [...steps, { wait: settleMs }] : steps, watch },
      call,
    );

    const before = await look(page, movers);
    const eventCursor = game.journal.events.total;
    const report = await playOn(routine, call);
    const after = page.isDead ? before : await look(page, movers);

    const { result } = report;
    const stirred = (name: string): boolean => [name, childCount(name)].some((key) => result.watch[key]?.changes);
    const motions = Object.entries(expect).map(([name, motion], index) =>
      judgeMotion(name, motion, {
        before: before.nodes[index],
        after: after.nodes[index],
        stirred: stirred(name),
        samples: result.watch[name]?.points.map(([, sample]) => sample),
      }),
    );
    const { entries, missed } = game.journal.events.since(eventCursor);
    const events = entries
      .slice(0, MOST_EVENTS)
      .map(({ kind, name, node }) => [kind, name, node].filter(Boolean).join(' '));
    const more = entries.length + missed - events.length;
    const changes = unlessEmpty({
      changed: result.game.changed,
      text: unlessEmpty({ appeared: linesOnlyIn(after.text, before.text), gone: linesOnlyIn(before.text, after.text) }),
      events: more > 0 ? [...events, `(${more} more; see game_events)`] : events,
    });
    const seenIn = ['text', 'events'].filter((key) => key in changes);
    const changed = [...Object.keys(result.game.changed), ...followed.filter(stirred), ...seenIn];
    const misses = motions.filter(({ ok }) => !ok).map(({ label, detail }) => `expect ${label}: ${detail}`);

    const answer = withSteps(result.steps, (listed) => ({
      ok: result.ok && misses.length === 0,
      verdict: verdictOf(result, misses, changed),
      frame: page.frame,
      ...listed,
      changed: {},
      ...changes,
      ...unlessEmpty({
        observed: briefWatch(result.watch),
        expectations: [...result.expectations, ...motions],
        newErrors: briefErrors(result.newErrors),
        screenshots: result.screenshots,
      }),
    }));
    return { json: await observed(game, answer, report) };
  },
});

function childCount(name: string): string {
  return `$node(${JSON.stringify(name)}).children.length`;
}

/** The text on the screen, and for each name the one node that has it. */
async function look(page: GamePage, nodeNames: string[]): Promise<{ text: string[]; nodes: (NodeInfo | undefined)[] }> {
  const lists = await Promise.all(nodeNames.map((name) => page.call('nodes', { names: [name], limit: 1 })));
  return {
    text: await page.call('visibleText'),
    nodes: lists.map(({ nodes, total }) => (total === 1 ? nodes[0] : undefined)),
  };
}

function linesOnlyIn(lines: string[], others: string[]): string[] {
  const known = new Set(others);
  return someLines(lines.filter((line) => !known.has(line)));
}

/** Steps that were played prove nothing by that alone, so this never says PASS for them. */
function verdictOf(result: RunResult, misses: string[], changed: string[]): string {
  if (!result.ok) return result.verdict;
  if (misses.length > 0) return `FAIL input: ${misses.join('; ')}`;
  const frames = counted(result.metrics.frames, 'frame');
  if (changed.length === 0) return `NO CHANGE in ${frames}: no state, text or event shows an effect`;
  return `CHANGED in ${frames}: ${shorten(changed.join(', '), 120)}`;
}
