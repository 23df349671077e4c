import type { Pad } from '../../harness/model/probe.ts';
import { dispatch } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** The standard mapping. */
const BUTTONS = 17;
const AXES = 4;
const SLOTS = 4;

/** An object of a class that scripts cannot construct. */
function instanceOf<T extends object>(prototype: T, fields: Partial<T>): T {
  return Object.create(prototype, Object.getOwnPropertyDescriptors(fields));
}

function snapshotOf({ index, buttons, axes }: Pad, timestamp: number): Gamepad {
  const rumble = async (): Promise<GamepadHapticsResult> => 'complete';
  const button = (pressed: boolean): GamepadButton =>
    instanceOf(GamepadButton.prototype, { pressed, touched: pressed, value: Number(pressed) });
  return instanceOf(Gamepad.prototype, {
    id: 'Emulated gamepad (STANDARD GAMEPAD)',
    index,
    connected: true,
    mapping: 'standard',
    timestamp,
    buttons: Array.from({ length: BUTTONS }, (_, at) => button(buttons.includes(at))),
    axes: Array.from({ length: AXES }, (_, at) => axes[at] ?? 0),
    vibrationActuator: { playEffect: rumble, reset: rumble },
  });
}

/** The browser offers no way to send gamepad input, so it is emulated. The machine's real pads are never seen. */
export function emulateGamepads(realm: Realm): void {
  const pads: (Gamepad | null)[] = Array(SLOTS).fill(null);
  wrap(Navigator.prototype, 'getGamepads', () => [...pads]);

  realm.participants.push({
    obey(order) {
      if (order.kind !== 'gamepad') return;
      const isNew = !pads[order.pad.index];
      const gamepad = snapshotOf(order.pad, performance.now());
      pads[order.pad.index] = gamepad;
      if (isNew)
        dispatch(
          window,
          Object.defineProperty(new GamepadEvent('gamepadconnected', {} as GamepadEventInit), 'gamepad', {
            value: gamepad,
          }),
        );
    },
  });
}
