import type { Point, Rect, Size } from '../../../harness/model/geometry.ts';
import { boxOf, elementsAt, isShown, isWithin, parentOf, selectAll, styleOf, viewOf } from './elements.ts';
import { area, clip, mapRect, middle } from './rects.ts';

const project = (matrix: DOMMatrix, point: Point): Point => {
  const { x, y } = matrix.transformPoint(point);
  return { x, y };
};

/** From an element's content box to the viewport of its document, through borders, padding and transforms. */
function contentBox(element: HTMLElement): Size & { matrix: DOMMatrix } {
  let turn = new DOMMatrix();
  for (let each: Element | null = element; each; each = parentOf(each)) {
    const { transform } = styleOf(each);
    if (transform !== 'none' && transform !== '') turn = new DOMMatrix(transform).multiply(turn);
  }
  const style = styleOf(element);
  const pixels = (property: string): number => Number.parseFloat(style.getPropertyValue(property)) || 0;
  const inset = (side: string): number => pixels(`border-${side}-width`) + pixels(`padding-${side}`);
  const [across, down] = [inset('left') + inset('right'), inset('top') + inset('bottom')];
  const inside = style.boxSizing === 'border-box' ? 0 : 1;
  const outer = { x: 0, y: 0, width: pixels('width') + inside * across, height: pixels('height') + inside * down };
  // Laying the turned box over the measured one accounts for every translation, and for `zoom`.
  const turned = mapRect(outer, (point) => project(turn, point));
  const box = boxOf(element);
  const matrix = new DOMMatrix()
    .translate(box.x, box.y)
    .scale(box.width / turned.width, box.height / turned.height)
    .translate(-turned.x, -turned.y)
    .multiply(turn)
    .translate(inset('left'), inset('top'));
  return { matrix, width: outer.width - across, height: outer.height - down };
}

function canvasToView(canvas: HTMLCanvasElement): DOMMatrix {
  const { matrix, width, height } = contentBox(canvas);
  const stretch = [width / canvas.width, height / canvas.height];
  const fits: Record<string, number> = {
    contain: Math.min(...stretch),
    cover: Math.max(...stretch),
    none: 1,
    'scale-down': Math.min(1, ...stretch),
  };
  const fit = fits[styleOf(canvas).objectFit];
  return matrix
    .translate(width / 2, height / 2)
    .scale(fit ?? stretch[0], fit ?? stretch[1])
    .translate(-canvas.width / 2, -canvas.height / 2);
}

function viewToTop(view: Window): DOMMatrix {
  const frame = view === window ? null : (view.frameElement as HTMLElement | null);
  return frame ? viewToTop(viewOf(frame)).multiply(contentBox(frame).matrix) : new DOMMatrix();
}

/** A space in which things are placed: a canvas's own pixels, or the CSS pixels of a frame's viewport. */
export class Surface {
  #matrix: DOMMatrix | undefined;

  constructor(
    readonly view: Window,
    readonly canvas?: HTMLCanvasElement,
  ) {}

  static of(canvas: HTMLCanvasElement): Surface {
    return new Surface(viewOf(canvas), canvas);
  }

  /** The largest canvas of these frames, or with none the first frame. */
  static largest(views: Window[]): Surface {
    const canvases = views.flatMap((view) => selectAll(view.document, 'canvas')).filter(isShown);
    const [canvas] = canvases.sort((a, b) => area(boxOf(b)) - area(boxOf(a)));
    return canvas ? Surface.of(canvas as HTMLCanvasElement) : new Surface(views[0] ?? window);
  }

  get extent(): Rect {
    const { width, height } = this.canvas ?? { width: this.view.innerWidth, height: this.view.innerHeight };
    return { x: 0, y: 0, width, height };
  }

  get #toTop(): DOMMatrix {
    this.#matrix ??= viewToTop(this.view).multiply(this.canvas && canvasToView(this.canvas));
    return this.#matrix;
  }

  toViewport(point: Point): Point {
    return project(this.#toTop, point);
  }

  fromViewport(point: Point): Point {
    return project(this.#toTop.inverse(), point);
  }

  rectToViewport(rect: Rect): Rect {
    return mapRect(rect, (point) => this.toViewport(point));
  }

  /** The part of `rect` that is on screen now, in the viewport. */
  onScreen(rect: Rect): Rect | undefined {
    const inside = clip(rect, this.extent);
    return inside && clip(this.rectToViewport(inside), new Surface(window).extent);
  }

  /** Scrolls the page so that a point of this surface is in the middle of the viewport, as far as a player could. */
  scrollTo(rect: Rect): void {
    const locked = [document.documentElement, document.body].some((each) => styleOf(each).overflowY === 'hidden');
    if (locked || !clip(rect, this.extent)) return;
    const { x, y } = this.toViewport(middle(rect));
    scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
  }

  /** The element that would take a press meant for this surface, at a point of the viewport. */
  coverAt(point: Point): Element | undefined {
    const frame = this.view === window ? null : this.view.frameElement;
    if (frame) {
      const outside = new Surface(viewOf(frame));
      const [top] = elementsAt(frame.ownerDocument, outside.fromViewport(point));
      const cover = outside.coverAt(point) ?? (top === frame ? undefined : top);
      if (cover) return cover;
    }
    if (!this.canvas) return undefined;
    // Games stack canvases as layers of one picture, and may let presses fall through them all.
    const stack = elementsAt(this.view.document, new Surface(this.view).fromViewport(point));
    const [top] = stack;
    const layer = stack.findIndex((element) => element.localName === 'canvas');
    return top && (layer > 0 || (layer < 0 && !isWithin(this.canvas, top))) ? top : undefined;
  }
}
