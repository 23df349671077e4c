import type { Point, Rect } from '../../harness/model/geometry.ts';
import type { Questions } from '../../harness/model/probe.ts';
import { painterShownOn } from '../draw/canvases.ts';
import { scratch } from '../draw/scratch.ts';
import type { DomChanges } from '../page/dom-changes.ts';
import type { Outbox } from '../realm/outbox.ts';
import type { Realm } from '../realm/realm.ts';
import { toJson } from './plain.ts';

export type Glimpse = ReturnType<Questions['screen']>;

/** The picture that a player would see on this frame. Only the browser has it, so looking goes through Node. */
export class Screen {
  private caretHider: CSSStyleSheet | undefined;
  /** What was seen since the picture could last have changed, by clip. A screenshot takes as long as many frames. */
  private readonly glimpses = new Map<string, Glimpse>();
  private seenAt: { version: number; canvases: Uint32Array[] } | undefined;

  constructor(
    private readonly realm: Realm,
    private readonly outbox: Outbox,
    private readonly changes: DomChanges,
  ) {}

  async look(clip?: Rect): Promise<Glimpse> {
    if (this.mayHaveChanged()) this.glimpses.clear();
    const key = toJson(clip ?? null);
    const known = this.glimpses.get(key);
    if (known) return known;
    const scroll = await this.show();
    const glimpse = await this.outbox.ask('screen', clip && { ...clip, x: clip.x + scroll.x, y: clip.y + scroll.y });
    this.shown();
    this.glimpses.set(key, glimpse);
    return glimpse;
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

  /** False only for a page of nothing but canvases whose every pixel is as it was. */
  private mayHaveChanged(): boolean {
    const before = this.seenAt;
    const canvases = this.canvasPixels();
    const { version } = this.changes;
    this.seenAt = canvases && { version, canvases };
    if (!before || !canvases || before.version !== version) return true;
    return canvases.some((pixels, index) => !isSame(pixels, before.canvases[index]));
  }

  /** Undefined when something else is there, which can change with no change to the DOM. */
  private canvasPixels(): Uint32Array[] | undefined {
    const { realm, changes } = this;
    const hasOthers = document.querySelector('iframe, video, input, textarea, select, svg, object, embed, img');
    if (hasOthers || realm.hasFollowers || realm.config.clock === 'real' || changes.roots.length > 1) return undefined;
    realm.drawing.flush('screenshot');
    try {
      return [...document.getElementsByTagName('canvas')].map(pixelsOf);
    } catch {
      // It is tainted, or has no size.
      return undefined;
    }
  }
}

function pixelsOf(canvas: HTMLCanvasElement): Uint32Array {
  const { width, height } = canvas;
  // Not a context such as the game gets, to which a WebGL canvas is blank once it has been shown.
  const copy = scratch(width, height, 'offscreen', { willReadFrequently: true });
  // An element lags behind the OffscreenCanvas that it shows.
  copy.drawImage(painterShownOn(canvas)?.canvas ?? canvas, 0, 0);
  return new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
}

function isSame(a: Uint32Array, b: Uint32Array | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
