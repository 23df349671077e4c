// The display objects of PixiJS, in version 8 and before it.

import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { lineage } from '../lineage.ts';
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
  style?: { alpha: number; fill?: unknown; texture?: Texture };
  path?: { instructions: { action: string; data: number[] }[] };
  hole?: unknown;
}

/** A shape of a Graphics before PixiJS 8. */
interface OldFill {
  shape: Rect & { type: number };
  fillStyle: { visible: boolean; alpha: number; matrix: unknown; texture: { width: number } };
  holes: unknown[];
}

export interface Container {
  [handler: `on${string}`]: unknown;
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
  interactiveChildren?: boolean;
  hitArea?: (Partial<Rect> & { getBounds?(): Rect }) | null;
  mask?: Container | null;
  filters?: unknown[] | null;
  _maskOptions?: { inverse?: boolean };
  text?: unknown;
  gotoAndPlay?: unknown;
  /** PixiJS 8's cheap way to the texture. */
  _texture?: Texture;
  /** PixiJS 8 only. */
  groupTransform?: unknown;
  renderPipeId?: string;
  bounds?: Rect;
  parentRenderLayer?: unknown;
  rotation: number;
  blendMode?: string | number;
  /** False for a mask. */
  includeInBuild?: boolean;
  context?: { instructions?: { action: string; data: Fill }[] };
  geometry?: { graphicsData?: OldFill[] };
  listenerCount(event: string): number;
  getBounds(): Rect;
  toGlobal(point: Point): Point;
  toLocal(point: Point): Point;
}

/** Before PixiJS 8: the type of a rectangle, and the width of the texture that plain colours are drawn with. */
const [RECTANGLE, WHITE_SIZE] = [1, 16];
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
/** The labels that PixiJS 8 gives by itself. */
const isClassLabel = (label: string): boolean => label === 'Sprite' || label === 'Graphics' || label === 'TilingSprite';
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
  if (given !== undefined && !isClassLabel(given)) return given;
  const key = node._texture?.label ?? node._texture?.textureCacheIds?.[0];
  return key ? nameOfTexture(key) : undefined;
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
  if (mask.bounds) return mapRect(mask.bounds, (point) => mask.toGlobal(point));
  const bounds = mask.getBounds();
  return area(bounds) > 0 || !mask.groupTransform ? bounds : undefined;
}

/** In the renderer's units. */
export function globalBounds(node: Container): Rect | null | undefined {
  const hitArea = node.hitArea?.getBounds?.() ?? node.hitArea;
  const drawn = node.getBounds();
  const own = area(drawn) > 0 || !hitArea?.width ? drawn : mapRect(hitArea as Rect, (point) => node.toGlobal(point));
  // Its own mask has been applied already, and may have left nothing.
  if (area(own) === 0) return maskOf(node) ? null : undefined;
  let shown: Rect | undefined = { x: own.x, y: own.y, width: own.width, height: own.height };
  for (const opening of lineage(node).map(maskOf)) {
    if (shown && opening) shown = clip(shown, opening);
  }
  return shown ?? null;
}

/** The rectangle that a Graphics begins by filling with solid colour, or a sprite of plain white, in its own space. */
function solidRect(node: Container): Rect | undefined {
  if (node.renderPipeId === 'sprite') return node._texture?.label === 'WHITE' ? node.bounds : undefined;
  const old = node.groupTransform ? undefined : node.geometry?.graphicsData?.[0];
  if (old) {
    const { visible, alpha, matrix, texture } = old.fillStyle;
    const isPlain = visible && alpha === 1 && !matrix && texture.width === WHITE_SIZE;
    return isPlain && old.shape.type === RECTANGLE && old.holes.length === 0 ? old.shape : undefined;
  }
  const fill = node.context?.instructions?.[0];
  if (fill?.action !== 'fill') return undefined;
  const { style, path, hole } = fill.data;
  const rect = path?.instructions.find(({ action }) => action === 'rect');
  if (!rect || style?.alpha !== 1 || style.fill || style.texture?.label !== 'WHITE' || hole) return undefined;
  const [x = 0, y = 0, width = 0, height = 0] = rect.data;
  return node.bounds && clip({ x, y, width, height }, node.bounds);
}

/** A render layer draws its nodes at its own place in the tree. */
export const isInLayer = (node: Container): boolean => lineage(node).some((each) => each.parentRenderLayer);

/** What the node fills with solid colour, in the renderer's units. */
export function panelOf(node: Container): Rect | undefined {
  const rect = solidRect(node);
  if (!rect || node.includeInBuild === false || isInLayer(node)) return undefined;
  const isPlain = ({ alpha, rotation, mask, filters, blendMode }: Container): boolean =>
    alpha === 1 && !rotation && !mask && !filters?.length && (!blendMode || /normal|inherit/.test(String(blendMode)));
  return lineage(node).every(isPlain) ? mapRect(rect, (point) => node.toGlobal(point)) : undefined;
}

export const isPressable = ({ eventMode, interactive }: Container): boolean =>
  eventMode === undefined ? interactive === true : eventMode === 'static' || eventMode === 'dynamic';

const PRESSES = [
  'click',
  'tap',
  'pointertap',
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
];

/** Labels and scenery are switched off too, for speed. A control is what has a listener. */
export function isDisabled(node: Container): boolean {
  if (!node.parent || !PRESSES.some((event) => node.listenerCount(event) > 0 || node[`on${event}`])) return false;
  const outer = lineage(node.parent);
  return !isPressable(node) || outer.some((each) => each.eventMode === 'none' || each.interactiveChildren === false);
}
