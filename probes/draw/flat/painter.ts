import type { Rect } from '../../../harness/model/geometry.ts';
import { apply } from '../../natives.ts';
import { Call } from '../call.ts';
import { type Canvas, Painter } from '../painter.ts';
import { Draw, type Entry } from '../queue.ts';
import { type Context2d, contextNatives, kindOf, scratch } from '../scratch.ts';
import type { Studio } from '../studio.ts';
import { Paint, Surface } from '../surface.ts';
import { type Fonts, RELATIVE_SIZE, sizesAround, stylesItsText } from './fonts.ts';
import { intersection, meet } from './geometry.ts';
import { Lettering } from './lettering.ts';
import { Pen, type Style } from './pen.ts';
import { prune } from './prune.ts';
import { lend } from './sources.ts';
import { Twin } from './twin.ts';

/** Copying a larger canvas costs more than making its readers draw. */
const MAX_SNAPSHOT_PIXELS = 512 * 512;
/** A context records even calls that draw nothing, and lets go of them only when it has drawn and is read. */
const MAX_UNREAD_CALLS = 1_000_000;
const MAX_SIZED_FONTS = 1000;
/** Far less than an edge must move to change a pixel. */
const SLACK = 1e-6;

/** Holds the calls of one 2D context. */
export class FlatPainter extends Painter {
  override readonly picture = new Surface();
  override readonly lettering = new Lettering();
  readonly natives: Context2d;
  readonly pen = new Pen();
  usesPaths = false;
  /** Opaque paint has covered all of it, and nothing has been cleared since. */
  isFilled = false;
  /** It has been used in a way that can take alpha away. */
  mayErase = false;
  private readonly settings: CanvasRenderingContext2DSettings;
  /** There for as long as draws are held. */
  private twin: Twin | undefined;
  /** Stands for the state that the last reset left, which later draws start from. */
  private readonly freshState = new Surface();
  /** An opaque canvas turns black only when it is first drawn on, so that draw cannot be dropped. */
  private awaitsBlack = false;
  private readonly sizedFonts = new Map<string, string>();
  private unread = 0;
  private styleCheckedOn = -1;

  constructor(
    studio: Studio,
    canvas: Canvas,
    readonly context: Context2d,
    readonly fonts: Fonts,
  ) {
    super(studio, canvas);
    this.natives = contextNatives[kindOf(canvas)];
    this.settings = (this.natives as CanvasRenderingContext2D).getContextAttributes?.call(context) ?? {};
    this.resized();
  }

  /** The context whose state is the game's. */
  get current(): Context2d {
    return this.twin?.context ?? this.context;
  }

  override get isOpaque(): boolean {
    return this.isFilled || (this.settings.alpha === false && !this.awaitsBlack && !this.mayErase);
  }

  get<K extends keyof Context2d>(name: K): Context2d[K] {
    return Reflect.get(this.natives, name, this.current) as Context2d[K];
  }

  /** Runs a call that only asks. */
  ask(call: Call): unknown {
    return this.awaitsBlack
      ? this.runNow(call, 'canvas changed after use')
      : apply(call.native, this.current, call.args);
  }

  /** Passes on a call that draws nothing, in its turn. */
  send(call: Call): void {
    if (!this.twin) {
      this.runNow(call, 'canvas changed after use');
      return;
    }
    this.twin.follow(call);
    if (this.awaitsBlack) this.queue.flush('canvas changed after use');
    if (this.queue.idle) call.run();
    else this.queue.add(call);
    if (++this.unread > MAX_UNREAD_CALLS) this.emptyRecords(this.twin.context);
  }

  /** Holds a draw. `source` is the canvas that its first argument is. */
  draw(call: Call, replacesAll: boolean, source?: Painter): void {
    if (!this.mayHold) {
      source?.queue.flush('canvas as an image');
      this.drawNow(call, true);
      return;
    }
    const paint = this.paint(replacesAll, source?.picture);
    this.queue.hold(source ? this.drawFrom(source, 0, call, paint) : new Draw(call, paint));
  }

  /** Holds a draw that is made with the fill or the stroke, and lands in `box` if that is known. */
  drawWith(style: Style, call: Call, box?: Rect, replacesAll = false): void {
    if (!this.mayHold) {
      this.drawNow(call, box !== undefined && meet(box, this.open));
      return;
    }
    const { object, dither } = this.pen.state.inks[style];
    lend(object);
    const startsDither = object && !dither && this.get(style) instanceof CanvasGradient;
    const paint = this.paint(replacesAll, dither);
    if (startsDither && (!box || meet(box, this.open))) this.pen.setInk(style, { dither: Surface.leftBy(paint) });
    this.queue.hold(new Draw(call, paint));
  }

  /** The part of the canvas that a draw can reach, at most. */
  get open(): Rect {
    const { clip } = this.pen.state;
    const all = { x: 0, y: 0, width: this.width, height: this.height };
    return clip ? intersection(all, clip) : all;
  }

  /** Whether an upright box reaches every pixel. One that is absurdly large may overflow the browser's numbers. */
  isAll({ x, y, width, height }: Rect): boolean {
    const reaches = x <= SLACK && y <= SLACK && x + width >= this.width - SLACK && y + height >= this.height - SLACK;
    return reaches && !this.pen.state.clip && width + height < 1e6;
  }

  /** The twin is outside the page, so it measures text as the canvas does only if the page's styles leave it alone. */
  beforeText(): void {
    if (!this.twin || this.styleCheckedOn === this.studio.frame || !('closest' in this.canvas)) return;
    this.styleCheckedOn = this.canvas.isConnected ? this.studio.frame : -1;
    const lang = this.canvas.closest('[lang]')?.getAttribute('lang') ?? '';
    const twin = this.twin.context.canvas as HTMLCanvasElement;
    if (twin.lang !== lang) twin.lang = lang;
    if (stylesItsText(this.canvas)) this.stopHolding('text styled by CSS');
  }

  /** A font whose size is relative to the page's, with the size that it has now. */
  inPixels(font: string): string {
    if (!this.twin || !RELATIVE_SIZE.test(font)) return font;
    const key = `${font} ${sizesAround(this.canvas)}`;
    let sized = this.sizedFonts.get(key);
    if (sized === undefined) {
      this.queue.flush('new relative font');
      Reflect.set(this.natives, 'font', font, this.context);
      const size = /[\d.]+px/.exec(Reflect.get(this.natives, 'font', this.context))?.[0];
      sized = font.replace(RELATIVE_SIZE, size ?? '$&');
      if (this.sizedFonts.size >= MAX_SIZED_FONTS) this.sizedFonts.clear();
      this.sizedFonts.set(key, sized);
    }
    return sized;
  }

  override stopHolding(reason: string): void {
    super.stopHolding(reason);
    this.twin = undefined;
  }

  /** Setting the same size is a reset, and unlike a real resize that can wait. */
  override keepSize(call: Call): void {
    if (this.twin) {
      this.reset();
      return;
    }
    this.runNow(call, 'canvas changed after use');
    this.resized();
  }

  reset(): void {
    const call = new Call(this.natives.reset, this.context, [], { arity: 0, role: 'reset' });
    this.wipe();
    this.pen.reset();
    if (!this.twin || this.awaitsBlack) {
      this.send(call);
      return;
    }
    this.twin.follow(call);
    const draw = new Draw(call, Paint.replacing([this.picture, this.freshState]));
    draw.counted = false;
    this.queue.hold(draw);
  }

  override wipe(): void {
    this.picture.discard();
    this.isFilled = false;
    this.lettering.clear();
  }

  override resized(): void {
    this.awaitsBlack = this.settings.alpha === false;
    // A context of no size ignores even paths and transforms, which a twin would not.
    const needsTwin = this.holds && this.width > 0 && this.height > 0;
    this.twin = needsTwin ? (this.twin ?? new Twin(kindOf(this.canvas))) : undefined;
    this.twin?.context.reset();
    this.wipe();
    this.pen.reset();
  }

  override prune(entries: Entry[], next: Entry | undefined): Entry[] {
    const isReset = next instanceof Draw && next.owner === this.queue && next.call.native === this.natives.reset;
    return isReset ? entries.filter((entry) => entry instanceof Draw) : prune(entries, this.usesPaths);
  }

  override snapshot(): object | undefined {
    const { width, height, canvas } = this;
    if (width * height > MAX_SNAPSHOT_PIXELS || this.settings.alpha === false) return undefined;
    const copy = scratch(width, height, 'offscreen', this.settings);
    copy.drawImage(canvas, 0, 0);
    return copy.canvas;
  }

  private get mayHold(): boolean {
    return this.twin !== undefined && !this.awaitsBlack;
  }

  private drawNow(call: Call, lands: boolean): void {
    if (lands) this.awaitsBlack = false;
    this.runNow(call, 'canvas changed after use');
  }

  private paint(replacesAll: boolean, read: Surface | undefined): Paint {
    const surfaces = [this.picture];
    const paint = replacesAll ? Paint.replacing(surfaces, [], read && [read]) : Paint.over(surfaces);
    if (read) paint.reads(read);
    paint.reads(this.freshState);
    return paint;
  }

  private emptyRecords(twin: Context2d): void {
    this.unread = 0;
    this.queue.flush('freeing memory');
    twin.fillRect(-1e5, -1e5, 2e5, 2e5);
    const sink = scratch(1, 1);
    sink.drawImage(twin.canvas, 0, 0);
    sink.drawImage(this.canvas, 0, 0);
  }
}

/** What the probe does with the calls of one function. */
export type FlatHandler = (painter: FlatPainter, call: Call) => unknown;
