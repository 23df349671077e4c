import type { Point, Rect } from '../../harness/model/geometry.ts';
import type { Questions } from '../../harness/model/probe.ts';
import type { Outbox } from '../realm/outbox.ts';
import type { Realm } from '../realm/realm.ts';

export type Glimpse = ReturnType<Questions['screen']>;

/** The picture that a player would see on this frame. Only the browser has it, so looking goes through Node. */
export class Screen {
  private caretHider: CSSStyleSheet | undefined;

  constructor(
    private readonly realm: Realm,
    private readonly outbox: Outbox,
  ) {}

  async look(clip?: Rect): Promise<Glimpse> {
    const scroll = await this.show();
    try {
      return await this.outbox.ask('screen', clip && { ...clip, x: clip.x + scroll.x, y: clip.y + scroll.y });
    } finally {
      this.shown();
    }
  }

  async show(): Promise<Point> {
    await this.realm.obey({ kind: 'show' });
    // A caret blinks on real time.
    if (document.querySelector(':read-write:focus')) {
      this.caretHider = new CSSStyleSheet();
      this.caretHider.replaceSync('* { caret-color: transparent !important }');
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.caretHider];
    }
    return { x: window.visualViewport?.pageLeft ?? 0, y: window.visualViewport?.pageTop ?? 0 };
  }

  shown(): void {
    if (!this.caretHider) return;
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.caretHider);
    this.caretHider = undefined;
  }
}
