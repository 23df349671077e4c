// Babylon.js GUI: controls, laid out in a texture that fills the screen or dresses a mesh.

import type { Point, Rect, Size } from '../../../harness/model/geometry.ts';
import { lineage } from '../lineage.ts';
import { area, clip, mapRect } from '../page/rects.ts';

export interface GuiTexture<Scene = unknown> {
  rootContainer?: Control<Scene>;
  /** Only a texture that fills the screen has one. */
  layer?: unknown;
  getSize(): Size;
  getScene(): Scene;
}

interface Observable {
  hasObservers(): boolean;
}

export interface Control<Scene = unknown> {
  name?: unknown;
  text?: unknown;
  host: GuiTexture<Scene>;
  parent: Control<Scene> | null;
  children?: Control<Scene>[];
  isVisible: boolean;
  isEnabled: boolean;
  notRenderable: boolean;
  alpha: number;
  isPointerBlocker: boolean;
  isHitTestVisible: boolean;
  clipChildren: boolean;
  background?: unknown;
  backgroundGradient?: unknown;
  cornerRadius?: number;
  rotation: number;
  onPointerClickObservable: Observable;
  onPointerDownObservable: Observable;
  onPointerUpObservable: Observable;
  _currentMeasure: Size & { left: number; top: number };
  _transformMatrix: { m: ArrayLike<number> };
  getClassName(): string;
}

export const isControl = <Scene>(item: object): item is Control<Scene> =>
  (item as Partial<Control>)._currentMeasure !== undefined;

export const hidesControl = (control: Control): boolean =>
  !control.isVisible || control.notRenderable || control.alpha <= 0;

function boxOf(control: Control, canvas: Size): Rect {
  const { left: x, top: y, width, height } = control._currentMeasure;
  const texture = control.host.getSize();
  const matrix = new DOMMatrix()
    .scale(canvas.width / texture.width, canvas.height / texture.height)
    .multiply(new DOMMatrix(Array.from(control._transformMatrix.m)));
  return mapRect({ x, y, width, height }, (point: Point) => matrix.transformPoint(point));
}

/** Where a control of a full-screen texture is on the canvas, less what its containers cut off. */
export function boundsOfControl(control: Control, canvas: Size): Rect | null {
  let shown: Rect | undefined = boxOf(control, canvas);
  // The root is the screen, and what leaves that keeps its size.
  for (const outer of lineage(control).slice(1, -1)) {
    if (shown && outer.clipChildren) shown = clip(shown, boxOf(outer, canvas));
  }
  return shown && area(shown) > 0 ? shown : null;
}

/** The controls that show inside a container, itself included, back to front. */
export function shownControls<Scene>(control: Control<Scene>): Control<Scene>[] {
  return hidesControl(control) ? [] : [control, ...(control.children ?? []).flatMap(shownControls)];
}

const isEnabled = (control: Control): boolean => lineage(control).every((each) => each.isEnabled);

export const blocksPresses = (control: Control): boolean =>
  control.isPointerBlocker && control.isHitTestVisible && isEnabled(control);

/** A container hands its `isEnabled` down to its labels too, which never took presses. */
export function isDisabled(control: Control): boolean {
  const events = [control.onPointerClickObservable, control.onPointerDownObservable, control.onPointerUpObservable];
  return !isEnabled(control) && (control.isPointerBlocker || events.some((event) => event.hasObservers()));
}

/** Names of colours, and the hex and `rgb()` forms that have no alpha. */
const OPAQUE = /^(?!transparent$)([a-z]+|#[\da-f]{3}|#[\da-f]{6}|#[\da-f]{6}ff|rgb\(\d+,\s*\d+,\s*\d+\))$/i;

export function isPanel(control: Control): boolean {
  const { background, backgroundGradient, cornerRadius } = control;
  if (typeof background !== 'string' || !OPAQUE.test(background) || backgroundGradient || cornerRadius) return false;
  return (
    control.getClassName() === 'Rectangle' && lineage(control).every(({ alpha, rotation }) => alpha === 1 && !rotation)
  );
}
