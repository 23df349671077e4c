// Babylon.js GUI: controls, laid out in a texture that fills the screen or dresses a mesh.
import type { Point, Rect, Size } from '../../../harness/model/geometry.ts';
import { area, mapRect } from '../page/rects.ts';

export interface GuiTexture<Scene = unknown> {
  rootContainer?: Control<Scene>;
  /** Only a texture that fills the screen has one. */
  layer?: unknown;
  getSize(): Size;
  getScene(): Scene;
}

export interface Control<Scene = unknown> {
  name?: unknown;
  text?: unknown;
  host: GuiTexture<Scene>;
  children?: Control<Scene>[];
  isVisible: boolean;
  isEnabled: boolean;
  notRenderable: boolean;
  alpha: number;
  isPointerBlocker: boolean;
  isHitTestVisible: boolean;
  _currentMeasure: Size & { left: number; top: number };
  _transformMatrix: { m: ArrayLike<number> };
  getClassName(): string;
}

export const isControl = <Scene>(item: object): item is Control<Scene> =>
  (item as Partial<Control>)._currentMeasure !== undefined;

export const hidesControl = (control: Control): boolean =>
  !control.isVisible || control.notRenderable || control.alpha <= 0;

/** Where a control of a full-screen texture is on the canvas. */
export function boundsOfControl(control: Control, canvas: Size): Rect | null {
  const { left: x, top: y, width, height } = control._currentMeasure;
  const texture = control.host.getSize();
  const matrix = new DOMMatrix()
    .scale(canvas.width / texture.width, canvas.height / texture.height)
    .multiply(new DOMMatrix(Array.from(control._transformMatrix.m)));
  const bounds = mapRect({ x, y, width, height }, (point: Point) => matrix.transformPoint(point));
  return area(bounds) > 0 ? bounds : null;
}

/** The controls that show inside a container, itself included, back to front. */
export function shownControls<Scene>(control: Control<Scene>): Control<Scene>[] {
  return hidesControl(control) ? [] : [control, ...(control.children ?? []).flatMap(shownControls)];
}

export const blocksPresses = (control: Control): boolean => control.isPointerBlocker && control.isHitTestVisible;
