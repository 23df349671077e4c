import { apply } from '../../natives.ts';
import type { Call } from '../call.ts';
import { type CanvasKind, type Context2d, scratch } from '../scratch.ts';
import { roles } from './prune.ts';

const MAX_BACKLOG = 1000;

/**
 * While draws are held the real context is behind the game. This context of one pixel gets every call but the draws,
 * so it can throw the errors and answer the questions. It is brought up to date only when it has to do either.
 */
export class Twin {
  private readonly real: Context2d;
  private backlog: Call[] = [];
  /** Where in the backlog each open `save` is. */
  private saves: number[] = [];

  constructor(kind: CanvasKind) {
    this.real = scratch(1, 1, kind);
  }

  get context(): Context2d {
    if (this.backlog.length > 0) this.catchUp();
    return this.real;
  }

  /** Throws what the call would. */
  follow(call: Call): void {
    const role = roles.get(call.native);
    const mayThrow = role === 'path' || role === 'clip' || call.args.length < call.native.length;
    if (mayThrow || role === 'beginPath' || role === 'reset' || (role === 'setTransform' && call.args.length % 6 > 0)) {
      apply(call.native, this.context, call.args);
    } else if (role === 'restore' && this.saves.length > 0) {
      this.backlog.length = this.saves.pop() as number;
    } else {
      if (role === 'save') this.saves.push(this.backlog.length);
      if (this.backlog.push(call) > MAX_BACKLOG) this.catchUp();
    }
  }

  private catchUp(): void {
    for (const { native, args } of this.backlog) apply(native, this.real, args);
    this.backlog.length = 0;
    this.saves.length = 0;
  }
}
