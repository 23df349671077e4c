import { type ListedRoutine, list } from '../../operations/list.ts';
import { loadProject, statedGame } from '../../routine/index.ts';
import { counted, shorten } from '../../support/words.ts';
import { defineTool } from '../tool.ts';

const MOST_ROUTINES = 200;

export const projectStatus = defineTool({
  name: 'project_status',
  description: "The project's root, where its game comes from, and its routines, a line each. It starts nothing.",
  fields: {},
  readOnly: true,
  unqueued: true,
  async run(_, { root }) {
    const [{ settings }, routines] = await Promise.all([loadProject(root), list({ cwd: root })]);
    const lines = routines.slice(0, MOST_ROUTINES).map(lineOf);
    return { json: { root, game: statedGame(settings.game, root), routineCount: routines.length, routines: lines } };
  },
});

function lineOf({ name, description = '', params, cases, macro, error }: ListedRoutine): string {
  if (error) return `${name}: INVALID: ${shorten(error.split('\n')[0] ?? '', 160)}`;
  const signature = Object.entries(params).map(([param, { type }]) => `${param}: ${type}`);
  const notes = [macro && '(macro)', cases.length > 0 && `(${counted(cases.length, 'case')})`].filter(Boolean);
  const head = signature.length > 0 ? `${name}(${signature.join(', ')})` : name;
  return [description ? `${head}: ${shorten(description, 120)}` : head, ...notes].join(' ');
}
