import type { MouseButton } from '../../harness/model/player.ts';
import type { Act, Spot } from '../../harness/model/recording.ts';
import { pressableAt } from '../engines/aim/offers.ts';
import { contains } from '../engines/page/rects.ts';
import { Surface } from '../engines/page/surface.ts';
import { views } from '../engines/realm.ts';

const BUTTONS: MouseButton[] = ['left', 'middle', 'right'];

/** What a routine would have to do to cause this event. Most events only follow from another, and give nothing. */
export function actOf(event: Event): Act | undefined {
  switch (event.type) {
    case 'keydown':
    case 'keyup':
      return keyAct(event as KeyboardEvent);
    case 'pointerdown':
    case 'pointermove':
    case 'pointerup':
      return pointerAct(event as PointerEvent);
    case 'dblclick':
      return { kind: 'double-click' };
    case 'wheel': {
      const { deltaX: x, deltaY: y } = event as WheelEvent;
      return { kind: 'wheel', delta: { x, y }, spot: spotOf(event as WheelEvent) };
    }
    default:
      return undefined;
  }
}

function keyAct(event: KeyboardEvent): Act {
  const { type, code, key, repeat, ctrlKey, metaKey } = event;
  if (type === 'keyup') return { kind: 'key', action: 'up', code };
  const isTyped =
    [...key].length === 1 && !ctrlKey && !metaKey && event.view?.document.querySelector(':read-write:focus');
  return { kind: 'key', action: repeat ? 'repeat' : 'down', code, text: isTyped ? key : undefined };
}

function pointerAct(event: PointerEvent): Act | undefined {
  const isLocked = Boolean(event.view?.document.pointerLockElement);
  if (event.type === 'pointermove' && event.button < 0) {
    if (isLocked) return { kind: 'look', delta: { x: event.movementX, y: event.movementY } };
    return {
      kind: 'pointer',
      action: 'move',
      spot: spotOf(event),
      button: 'left',
      isTouch: event.pointerType === 'touch',
    };
  }
  const button = BUTTONS[event.button];
  if (!button) return undefined;
  // A button that is pressed or released while another is held comes as a move.
  const isDown = (event.buttons & { left: 1, right: 2, middle: 4 }[button]) !== 0;
  const spot = spotOf(event);
  if (isDown && !isLocked) spot.target = pressableAt(spot.page)?.place;
  return { kind: 'pointer', action: isDown ? 'down' : 'up', spot, button };
}

function spotOf({ view, clientX, clientY }: MouseEvent): Spot {
  const page = new Surface(view ?? window).toViewport({ x: clientX, y: clientY });
  const surface = Surface.largest(views());
  const inside = surface.fromViewport(page);
  return { page, canvas: contains(surface.extent, inside) ? inside : undefined };
}
