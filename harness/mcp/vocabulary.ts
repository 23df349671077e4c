// Steps and predicates as an agent is taught them, straight from their definitions.
import { PREDICATES } from '../predicates/index.ts';
import { STEPS } from '../steps/index.ts';

interface Definition {
  description: string;
  example: string;
  fields: object;
}

function lineOf({ description, example, fields }: Definition): string {
  const [sentence] = description.split(/(?<=\.) (?=[A-Z`])/);
  const others = Object.keys(fields).filter((name) => !new RegExp(`\\b${name}:`).test(example));
  const more = Object.keys(fields).length > 1 && others.length > 0 ? ` [${others.join(', ')}]` : '';
  return `${example}${more} # ${sentence}`;
}

export const STEP_GUIDE: string = [
  'A step is a JSON object, short ({"key": "Space"}) or long ({"type": "key", "code": "Space", "frames": 30}).',
  'A target is the id or name of a node, or visible text. Below, as YAML, with further fields in brackets:',
  ...STEPS.map(lineOf),
].join('\n');

export const PREDICATE_GUIDE: string = [
  'A predicate is a JavaScript expression ("$state.score > 0"), or a JSON object, short ({"text": "You win"}) or long',
  '({"kind": "text", "value": "You win"}). What cannot be read is never true. Below, as YAML, each true when:',
  ...Object.values(PREDICATES).map(lineOf),
].join('\n');
