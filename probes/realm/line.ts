// What a realm and its followers (iframes, workers) say to each other.
import type { Note, Order } from '../../harness/model/probe.ts';
import type { DrawingReport } from '../draw/drawing.ts';

/** The one key of our messages, on channels that the game uses too. */
export const MARK = '__harness';

export type Down =
  | { kind: 'step' | 'settle'; id: number; time: number }
  | { kind: 'order'; id: number; order: Order }
  /** Comes ahead of a message of the game's, whose handler may read the clock. */
  | { kind: 'time'; time: number }
  | { kind: 'synced'; id: number; waited: boolean }
  /** It can no longer be stepped, and has to keep its own time. */
  | { kind: 'free' };

export type Up =
  | ({ kind: 'done'; id: number; drawn: DrawingReport } & Standing)
  | { kind: 'note'; note: Note }
  | { kind: 'sync'; id: number }
  | { kind: 'leaving' | 'gone' };

export interface Standing {
  /** The game time before which it has nothing to do. */
  nextDue: number;
  isLive: boolean;
  loaded: boolean;
}

/** Our message within an event, which then goes no further. */
export function intercepted<Message>(event: MessageEvent): Message | undefined {
  const message = event.data?.[MARK];
  if (message) event.stopImmediatePropagation();
  return message;
}
