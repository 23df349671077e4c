import type { Rect } from '../../harness/model/geometry.ts';
import type { NodeInfo, Vector } from '../../harness/model/nodes.ts';
import { show } from '../predicates/values.ts';
import { describeElement, isShown } from './page/elements.ts';
import { Reach } from './page/reach.ts';
import { clip, union } from './page/rects.ts';
import { Surface } from './page/surface.ts';
import type { Reader } from './realm.ts';

/** One reader in one frame. */
export interface Source {
  reader: Reader;
  view: Window;
}

/** An engine's vector may be live, and may keep its numbers behind getters. */
function plain(vector: Vector | undefined): Vector | undefined {
  if (!vector) return undefined;
  const { x, y, z } = vector;
  return z === undefined ? { x, y } : { x, y, z };
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** One of the game's objects, as it is now. */
export class LiveNode {
  constructor(
    readonly source: Source,
    readonly raw: unknown,
    readonly parent?: LiveNode,
    /** Its place among its parent's children, when it was found. */
    readonly index = 0,
  ) {}

  get reader(): Reader {
    return this.source.reader;
  }

  get element(): Element | undefined {
    return this.reader.elements ? (this.raw as Element) : undefined;
  }

  /** The id that the game gave it. */
  get ownId(): string | undefined {
    return this.reader.id?.(this.raw) || undefined;
  }

  get id(): string {
    if (this.ownId) return this.ownId;
    const key = Object(this.raw);
    if (!serials.has(key)) serials.set(key, ++lastSerial);
    return `${this.reader.engine}:${serials.get(key)}`;
  }

  /** Whether it was given this id for want of its own. */
  hasSerial(id: string): boolean {
    return serials.has(this.raw as object) && this.id === id;
  }

  get name(): string {
    return this.reader.name(this.raw) ?? '';
  }

  get type(): string {
    return this.reader.type?.(this.raw) ?? 'Node';
  }

  get text(): string | undefined {
    return this.reader.text?.(this.raw);
  }

  get position(): Vector | undefined {
    return plain(this.reader.position?.(this.raw));
  }

  get forward(): Vector | undefined {
    const { x = 0, y = 0, z } = this.reader.forward?.(this.raw) ?? {};
    const length = Math.hypot(x, y, z ?? 0);
    return length > 0 ? plain({ x: x / length, y: y / length, z: z && z / length }) : undefined;
  }

  get children(): LiveNode[] {
    const children = this.reader.children?.(this.raw) ?? [];
    return children.map((child, index) => new LiveNode(this.source, child, this, index));
  }

  get surface(): Surface {
    if (this.element) return new Surface(this.source.view);
    const canvas = this.reader.canvas?.(this.raw) as HTMLCanvasElement | undefined;
    return canvas?.ownerDocument ? Surface.of(canvas) : Surface.largest([this.source.view]);
  }

  /** On its surface. A group that has no extent of its own has that of its children that show. */
  get extent(): Rect | null | undefined {
    const own = this.reader.bounds?.(this.raw);
    if (own !== undefined) return own;
    const parts = this.children.filter((child) => !child.#isBlank).map((child) => child.extent);
    return union(parts) ?? (parts.includes(null) ? null : undefined);
  }

  /** Neither it nor anything inside it is drawn, whatever its parents do. */
  get #isBlank(): boolean {
    const { reader, raw } = this;
    return Boolean(reader.hides?.(raw) || (!this.element && reader.undrawn?.(raw) && !reader.children?.(raw)?.length));
  }

  /** A group that has parts, of which none is drawn. A game that declares its nodes says itself what shows. */
  get #isHollow(): boolean {
    const { reader, raw } = this;
    if (reader.elements || reader.declared || !reader.children?.(raw)?.length) return false;
    return reader.bounds?.(raw) === undefined && this.children.every((child) => child.#isBlank || child.#isHollow);
  }

  /** In CSS pixels of the viewport. */
  get bounds(): Rect | undefined {
    const { extent } = this;
    return extent ? this.surface.rectToViewport(extent) : undefined;
  }

  /** Itself, or the ancestor, that keeps it from being drawn. */
  get hider(): LiveNode | undefined {
    if (this.reader.undrawn?.(this.raw)) return this;
    for (let node: LiveNode | undefined = this; node; node = node.parent) {
      if (this.reader.hides?.(node.raw)) return node;
    }
    return undefined;
  }

  get unseen(): NodeInfo['unseen'] {
    if (this.hider) return 'hidden';
    const { surface, extent, element } = this;
    if (surface.canvas && !isShown(surface.canvas)) return 'hidden';
    if (extent === undefined) return this.#isHollow ? 'hidden' : undefined;
    if (extent === null) return element ? 'hidden' : 'off screen';
    const inSight = element ? new Reach(element.ownerDocument).includes(element, extent) : clip(extent, surface.extent);
    return inSight ? undefined : 'off screen';
  }

  get visible(): boolean {
    return this.unseen === undefined;
  }

  /** `Sprite "Star"`, `button#play`. */
  get label(): string {
    if (this.element) return `${describeElement(this.element)}${this.name && ` ${show(this.name)}`}`;
    const called = this.name || this.ownId || this.text;
    return called ? `${this.type} ${show(called)}` : this.type;
  }
}
