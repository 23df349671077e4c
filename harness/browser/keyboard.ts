import type { CDPSession } from './cdp.ts';
import { findKeyCode, KEY_CODES, keyDefinition } from './keys.ts';

const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const SHIFT = 8;
const NUMPAD = 3;

export class Keyboard {
  private readonly held = new Set<string>();

  /** `timestamp` gives game time in epoch seconds. */
  constructor(
    private readonly cdp: CDPSession,
    private readonly timestamp: () => number,
  ) {}

  get modifiers(): number {
    return [...this.held].reduce((bits, code) => bits | (MODIFIER_BITS[keyDefinition(code).key ?? ''] ?? 0), 0);
  }

  /** A key that is already down repeats. */
  async down(code: string): Promise<void> {
    const autoRepeat = this.held.has(code);
    this.held.add(code);
    const { text, ...fields } = this.fieldsOf(code);
    const type = text ? 'keyDown' : 'rawKeyDown';
    await this.cdp.send('Input.dispatchKeyEvent', { ...fields, type, text, unmodifiedText: text, autoRepeat });
  }

  async up(code: string): Promise<void> {
    this.held.delete(code);
    await this.cdp.send('Input.dispatchKeyEvent', { ...this.fieldsOf(code), type: 'keyUp', text: undefined });
  }

  /** Types one character by its key, or as an input method would where a US keyboard has none. */
  async type(character: string): Promise<void> {
    const named = findKeyCode(character === '\n' ? 'Enter' : character);
    const plain = named && (character === '\n' || keyDefinition(named).key === character) ? named : undefined;
    const shifted = KEY_CODES.find((code) => !code.startsWith('Numpad') && keyDefinition(code).shiftKey === character);
    const codes = plain ? [plain] : shifted && ['ShiftLeft', shifted];
    if (!codes) return this.cdp.send('Input.insertText', { text: character });
    for (const code of codes) await this.down(code);
    for (const code of codes.reverse()) await this.up(code);
  }

  private fieldsOf(code: string) {
    const { modifiers } = this;
    const definition = keyDefinition(code);
    const isKeypad = definition.location === NUMPAD;
    // The table has the keypad with Num Lock off, and its digits under Shift. Players have Num Lock on.
    const shifted = isKeypad !== Boolean(modifiers & SHIFT);
    const key = (shifted && definition.shiftKey) || definition.key || '';
    const text = definition.text ?? (key.length === 1 ? key : undefined);
    return {
      code,
      key,
      text: modifiers & ~SHIFT ? undefined : text,
      windowsVirtualKeyCode: (shifted && definition.shiftKeyCode) || definition.keyCode,
      location: definition.location,
      isKeypad,
      modifiers,
      timestamp: this.timestamp(),
    };
  }
}
