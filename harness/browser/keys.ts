import { _keyDefinitions, type KeyDefinition } from 'puppeteer-core/internal/common/USKeyboardLayout.js';

export type { KeyDefinition };

const byCode = new Map<string, KeyDefinition>();
const codeByName = new Map<string, string>();

for (const [name, definition] of Object.entries(_keyDefinitions)) {
  if (name === definition.code) byCode.set(name, definition);
}
for (const [name, { code }] of Object.entries(_keyDefinitions)) {
  // `!` is in the table as Digit1, but pressing that key gives `1`.
  const needsShift = code !== undefined && name.length === 1 && byCode.get(code)?.key !== name;
  if (code !== undefined && byCode.has(code) && !needsShift) codeByName.set(name.toLowerCase(), code);
}
for (const [code, { key }] of byCode) {
  if (key?.length === 1 && !code.startsWith('Numpad')) codeByName.set(key, code);
}

/** Every `KeyboardEvent.code` of a US keyboard. */
export const KEY_CODES: string[] = [...byCode.keys()];

/** The code that a name stands for, in any letter case: `arrowleft`, `a`, `7`, `Shift`. */
export function findKeyCode(name: string): string | undefined {
  return codeByName.get(name.toLowerCase());
}

/** What a browser reports for the key with this code. */
export function keyDefinition(code: string): KeyDefinition {
  return byCode.get(code) ?? { code };
}
