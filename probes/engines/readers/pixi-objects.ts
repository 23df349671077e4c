// The display objects of PixiJS, in version 8 and before it.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { area, clip, mapRect } from '../page/rects.ts';
import { textOrNothing } from './discover.ts';

interface Texture {
  label?: string;
  _source?: { resource?: unknown };
  /** Before PixiJS 8. */
  textureCacheIds?: string[];
  baseTexture?: { resource?: { source?: unknown } };
}

interface Fill {
  style?: { alpha: number; fill?: unknown };
  path?: { instructions: { action: string }[] };
  hole?: unknown;
}

export interface Container {
  destroyed?: boolean;
  parent: Container | null;
  children?: Container[];
  label?: unknown;
  name?: unknown;
  visible: boolean;
  renderable: boolean;
  alpha: number;
  scale: Point;
  interactive?: boolean;
  eventMode?: string;
  hitArea?: (Partial<Rect> & { getBounds?(): Rect }) | null;
  mask?: (Container & { bounds?: Rect }) | null;
  _maskOptions?: { inverse?: boolean };
  text?: unknown;
  gotoAndPlay?: unknown;
  /** PixiJS 8's cheap way to the texture. */
  _texture?: Texture;
  /** PixiJS 8 only. */
  groupTransform?: unknown;
  renderPipeId?: string;
  rotation: number;
  blendMode?: string;
  /** False for a mask. */
  includeInBuild?: boolean;
  context?: { instructions?: { action: string; data: Fill }[] };
  getBounds(): Rect;
  toGlobal(point: Point): Point;
  toLocal(point: Point): Point;
}

const TYPES: Record<string, string> = { htmlText: 'HTMLText', particle: 'ParticleContainer' };
/** Before PixiJS 8, a class is known by a member that only it has. */
const TELLTALES = [
  ['fontName', 'BitmapText'],
  ['updateText', 'Text'],
  ['tilePosition', 'TilingSprite'],
  ['beginFill', 'Graphics'],
  ['anchor', 'Sprite'],
  ['geometry', 'Mesh'],
] as const;
/** The labels that PixiJS 8 gives by itself, by their length: a walk then compares each label with one at most. */
const CLASS_LABELS: Record<number, string> = { 6: 'Sprite', 8: 'Graphics', 12: 'TilingSprite' };
/** PixiJS has no camera: games move a container, and these are the names that they give it. */
const WORLD = /^(world|camera|viewport)$/i;

function memoised(compute: (key: string) => string): (key: string) => string {
  const answers = new Map<string, string>();
  return (key) => answers.get(key) ?? (answers.set(key, compute(key)).get(key) as string);
}

const typeOfPipe = memoised((pipe) => TYPES[pipe] ?? pipe.charAt(0).toUpperCase() + pipe.slice(1));

/** A frame's name as it is, or a file's without its folder, its extension and a bundler's hash. */
const nameOfTexture = memoised((key) => {
  if (/^(pixiid_|data:|blob:|EMPTY$|WHITE$)/.test(key)) return '';
  if (!/^(\w+:|\.*\/)/.test(key)) return key;
  const stem = key.replace(/[?#].*/, '').replace(/^.*\/|\.\w+$/g, '');
  return stem.replace(/-(?=.{0,7}[A-Z])[\w-]{8}$/, '');
});

export function typeOf(node: Container): string {
  if (node.gotoAndPlay) return 'AnimatedSprite';
  if (node.renderPipeId === 'sprite') return 'Sprite';
  if (node.groupTransform && !node.renderPipeId) return 'Container';
  if (node.renderPipeId) return typeOfPipe(node.renderPipeId);
  return TELLTALES.find(([member]) => member in node)?.[1] ?? 'Container';
}

export function nameOf(node: Container): string | undefined {
  // PixiJS 8 warns when `name` is read.
  const given = textOrNothing('groupTransform' in node ? node.label : node.name);
  if (given !== undefined && given !== CLASS_LABELS[given.length]) return given;
  const key = node._texture?.label ?? node._texture?.textureCacheIds?.[0];
  return key ? nameOfTexture(key) : undefined;
}

export function lineage(node: Container): Container[] {
  return node.parent ? [node, ...lineage(node.parent)] : [node];
}

export const isWorld = (node: Container): boolean => 'worldScreenWidth' in node || WORLD.test(nameOf(node) ?? '');

/** A point of a node's own space, in the world that the node is in. */
export function inWorld(node: Container, point: Point): Point {
  const ancestors = lineage(node).slice(1);
  const global = node.toGlobal(point);
  const { x, y } = (ancestors.find(isWorld) ?? ancestors.at(-1))?.toLocal(global) ?? global;
  return { x, y };
}

function maskOf({ mask, _maskOptions }: Container): Rect | undefined {
  if (!mask?.getBounds || _maskOptions?.inverse) return undefined;
  // PixiJS 8 leaves masks out of every measurement but their own `bounds`.
  return mask.bounds ? mapRect(mask.bounds, (point) => mask.toGlobal(point)) : mask.getBounds();
}

/** In the renderer's units. */
export function globalBounds(node: Container): Rect | null | undefined {
  const hitArea = node.hitArea?.getBounds?.() ?? node.hitArea;
  const drawn = node.getBounds();
  const own = area(drawn) > 0 || !hitArea?.width ? drawn : mapRect(hitArea as Rect, (point) => node.toGlobal(point));
  if (area(own) === 0) return undefined;
  let shown: Rect | undefined = { x: own.x, y: own.y, width: own.width, height: own.height };
  for (const opening of lineage(node).map(maskOf)) {
    if (shown && opening && area(opening) > 0) shown = clip(shown, opening);
  }
  return shown ?? null;
}

/** A Graphics of PixiJS 8 that is one solid rectangle. */
export function isPanel(node: Container): boolean {
  const [fill] = node.context?.instructions ?? [];
  const { style, path, hole } = fill?.action === 'fill' ? fill.data : {};
  if (style?.alpha !== 1 || style.fill || hole || !path?.instructions.some(({ action }) => action === 'rect'))
    return false;
  const isDrawn = node.includeInBuild && path.instructions.length <= 2 && /normal|inherit/.test(node.blendMode ?? '');
  return Boolean(isDrawn) && lineage(node).every(({ alpha, rotation, mask }) => alpha === 1 && !rotation && !mask);
}

export const isPressable = ({ eventMode, interactive }: Container): boolean =>
  eventMode === undefined ? interactive === true : eventMode === 'static' || eventMode === 'dynamic';
