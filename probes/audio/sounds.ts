import type { Realm } from '../realm/realm.ts';

/** A file's path without the server's address, which changes from run to run. */
export function soundName(url: string): string {
  if (/^(data|blob):/.test(url)) return 'embedded sound';
  const path = url.replace(`${origin}/`, '');
  try {
    return decodeURI(path);
  } catch {
    // It has a percent sign of its own.
    return path;
  }
}

export function reportSound(realm: Realm, name: string): void {
  realm.uplink.post({ type: 'event', event: { kind: 'sound', name } });
}

export function hasSamples(buffer: AudioBuffer): boolean {
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) => buffer.getChannelData(index));
  return channels.some((samples) => samples.some((sample) => sample !== 0));
}
