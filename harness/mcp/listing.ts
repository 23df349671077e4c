// What a client is told before it calls anything. Every byte of it costs the agent tokens in every conversation.
import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { schemaOf } from './arguments.ts';
import { TOOLS } from './tools/index.ts';

export const INSTRUCTIONS = [
  "Plays this project's browser game in real Chromium, with trusted input on a frame-exact clock.",
  'After each edit: hash the files that you wrote (sha256), and call game_run with those hashes in `expect` and a check of what the edit should do.',
  'Read `verdict` first. Only PASS is proof, and only for files that are not in `notLoaded` or `unverified`.',
  'To explore: play_start, then game_input and game_observe. Time stands still between calls. routine_save keeps what you played as a test.',
  'Prefer state and text to screenshots. `stale: true` means that files have changed since the start: call play_restart.',
].join('\n');

export function listTools(): ListedTool[] {
  return TOOLS.map((tool) => {
    const { $schema: _, ...schema } = z.toJSONSchema(schemaOf(tool), {
      override: ({ jsonSchema }) => trim(jsonSchema),
    });
    // A tool that takes settings takes more than it lists.
    if ('game' in tool.fields) delete schema.additionalProperties;
    const annotations = tool.readOnly ? { readOnlyHint: true } : undefined;
    return {
      name: tool.name,
      description: tool.description,
      inputSchema: schema as ListedTool['inputSchema'],
      annotations,
    };
  });
}

/** Takes out what says nothing to a model. */
function trim(schema: z.core.JSONSchema.BaseSchema): void {
  delete schema.propertyNames;
  if (schema.multipleOf === 1) {
    schema.type = 'integer';
    delete schema.multipleOf;
  }
  if (typeof schema.additionalProperties === 'object' && Object.keys(schema.additionalProperties).length === 0) {
    schema.additionalProperties = true;
  }
}
