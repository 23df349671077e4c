import { apply } from '../../natives.ts';
import type { Call } from '../call.ts';
import { type CanvasKind, type Context2d, scratch } from '../scratch.ts';
import { prune } from './prune.ts';

const MAX_BACKLOG = 20_000;

/**
 * While draws are held the real context is behind the game. This context of one pixel gets every call but the draws,
 * so it can throw the errors and answer the questions. It is brought up to date only when it has to do either.
 */
export class Twin {
  private readonly real: Context2d;
  private backlog: Call[] = [];
  private hasPath = false;

  constructor(kind: CanvasKind) {
    this.real = scratch(1, 1, kind);
  }

  get context(): Context2d {
    if (this.backlog.length > 0) this.catchUp();
    return this.real;
  }

  /** Throws what the call would. */
  follow(call: Call): void {
    const { native, args } = call;
    const { role, arity } = call.traits;
    if (role === 'beginPath' || role === 'reset') this.hasPath = false;
    const isMalformed = args.length < arity || (role === 'setTransform' && args.length % 6 > 0);
    if (isMalformed || role === 'path' || role === 'clip' || role === 'beginPath' || role === 'reset') {
      apply(native, this.context, args);
      this.hasPath ||= role === 'path';
    } else if (this.backlog.push(call) > MAX_BACKLOG) this.catchUp();
  }

  private catchUp(): void {
    for (const { native, args } of prune(this.backlog, this.hasPath)) apply(native, this.real, args);
    this.backlog = [];
  }
}
