import type { Json } from './json.ts';
import type { SourceLocation, StackFrame } from './source.ts';

export interface Stamped {
  /** Frames since frame 0; negative or 0 during the start. */
  frame: number;
  /** Wall-clock epoch milliseconds. */
  time: number;
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

export interface LogLine extends Stamped {
  level: LogLevel;
  text: string;
}

export interface GameError extends Stamped {
  kind: 'uncaught' | 'rejection' | 'console' | 'load' | 'crash';
  message: string;
  url?: string;
  stack?: StackFrame[];
  /** The innermost frame of the stack, through source maps. */
  source?: SourceLocation;
  /** It matched `ignoreErrors`: reported, but no failure. */
  ignored?: boolean;
}

export interface GameEvent extends Stamped {
  kind: 'signal' | 'command' | 'sound' | 'spawn' | 'dialog';
  name: string;
  node?: string;
  args?: Json;
}

/** Something that the game used and the frame clock cannot pin. */
export interface Leak {
  kind: string;
  detail: string;
  frame: number;
}
