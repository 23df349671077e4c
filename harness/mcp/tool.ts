import type * as z from 'zod';
import type { Game } from './game.ts';
import type { Games } from './games.ts';

/** One call of a tool, once its turn has come. */
export interface Call {
  /** The project's root. */
  root: string;
  /** The instance that the call names. */
  game: Game;
  games: Games;
  signal: AbortSignal;
  /** When the call arrived, as `performance.now()`. */
  arrivedAt: number;
  onProgress(frame: number, label: string): void;
}

export interface Answer {
  /** With the key `error`, the call has failed. */
  json: object;
  png?: Uint8Array;
}

/** All there is to know about one tool. Its schema and its entry in the manual follow from this. */
export interface Tool<Fields extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  /** Its arguments besides `instance`. */
  fields: Fields;
  /** It changes neither the game nor any file. */
  readOnly?: boolean;
  /** It needs no game, so it does not wait for the instance's earlier calls. */
  unqueued?: boolean;
  run(args: z.output<z.ZodObject<Fields>>, call: Call): Promise<Answer>;
}

export function defineTool<Fields extends z.ZodRawShape>(tool: Tool<Fields>): Tool<Fields> {
  return tool;
}
