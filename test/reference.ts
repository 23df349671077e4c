// The reference pages, from the definitions of steps, predicates and MCP tools. `npm run docs` writes them.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { TOOLS } from '../harness/mcp/tools/index.ts';
import { PREDICATES } from '../harness/predicates/index.ts';
import { STEPS } from '../harness/steps/index.ts';
import { repo } from './project.ts';

const MARKER = '<!-- Generated from the definitions by `npm run docs`. Edit only above this line. -->';

const NAMED = { predicate: 'predicate', predicates: 'predicates', steps: 'steps' };
const TYPES = { string: 'text', integer: 'whole number', boolean: 'true or false' };

function typeOf(schema) {
  const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
  if (reference) return NAMED[path.posix.basename(reference)];
  if (schema.contentMediaType) return 'JavaScript';
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  if (schema.type === 'array') return schema.items ? `list of ${typeOf(schema.items)}` : 'list';
  if (schema.type === 'object') return schema.properties ? `\`{${Object.keys(schema.properties).join(', ')}}\`` : 'map';
  return TYPES[schema.type] ?? schema.type ?? 'any';
}

function row(name, field, main) {
  const schema = z.toJSONSchema(field, { io: 'input', unrepresentable: 'any' });
  const isMain = name === main || (main === 'duration' && ['frames', 'ms'].includes(name));
  const notes = [
    schema.description,
    field._zod.optin === undefined && 'Required.',
    schema.default !== undefined && `By default \`${JSON.stringify(schema.default).replaceAll('"', '')}\`.`,
  ];
  const cells = [isMain ? `**\`${name}\`**` : `\`${name}\``, typeOf(schema), notes.filter(Boolean).join(' ')];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function tableOf({ fields, main }, heading = 'field') {
  const rows = Object.entries(fields).map(([field, schema]) => row(field, schema, main));
  return rows.length > 0 ? [`| ${heading} | value | |`, '|---|---|---|', ...rows].join('\n') : [];
}

function section(name, definition, description, example) {
  return [`## ${name}`, description, `\`\`\`yaml\n${example}\n\`\`\``, tableOf(definition)].flat().join('\n\n');
}

/** What follows a description's first line is the guide to steps or predicates, which have pages of their own. */
function toolSection(tool) {
  return [`### ${tool.name}`, tool.description.split('\n')[0], tableOf(tool, 'argument')].flat().join('\n\n');
}

function page(file, names, sections) {
  const current = readFileSync(path.join(repo, file), 'utf8').replaceAll('\r\n', '\n');
  const contents = names.map((name) => `[${name}](#${name.toLowerCase()})`).join(' · ');
  const wanted = `${[current.split(MARKER)[0].trimEnd(), MARKER, contents, ...sections].join('\n\n')}\n`;
  return { file, current, wanted };
}

export function referencePages() {
  return [
    page(
      'design/docs/steps.md',
      STEPS.map((step) => step.type),
      STEPS.map((step) => section(step.type, step, step.description, `- ${step.example}`)),
    ),
    page(
      'design/docs/predicates.md',
      Object.keys(PREDICATES),
      Object.entries(PREDICATES).map(([kind, definition]) =>
        section(kind, definition, `True when ${definition.description}`, `expect:\n  - ${definition.example}`),
      ),
    ),
    page(
      'design/docs/agents.md',
      TOOLS.map((tool) => tool.name),
      TOOLS.map(toolSection),
    ),
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { file, wanted } of referencePages()) writeFileSync(path.join(repo, file), wanted);
}
