import { hasMagic } from './bytes.ts';

/** What a program was built for. A script names no system, and a program for several processors names none of them. */
export interface ProgramKind {
  platform?: NodeJS.Platform;
  arch?: string;
  isScript?: boolean;
}

const ELF_MACHINES: Record<number, string> = { 3: 'ia32', 40: 'arm', 62: 'x64', 183: 'arm64' };

/** Reads the first bytes of a file. Undefined if it is no program. */
export function programKind(head: Buffer): ProgramKind | undefined {
  if (hasMagic(head, '#!')) return { isScript: true };
  if (hasMagic(head, 'MZ')) return { platform: 'win32' };
  if (hasMagic(head, '\xcf\xfa\xed\xfe') || hasMagic(head, '\xca\xfe\xba\xbe')) return { platform: 'darwin' };
  if (hasMagic(head, '\x7fELF') && head.length >= 20)
    return { platform: 'linux', arch: ELF_MACHINES[head.readUInt16LE(18)] };
  return undefined;
}
