import type { Realm } from '../realm/realm.ts';

/** A file's path without the server's address, which changes from run to run. */
export function soundName(url: string): string {
  return /^(data|blob):/.test(url) ? 'embedded sound' : decodeURI(url.replace(`${origin}/`, ''));
}

export function reportSound(realm: Realm, name: string): void {
  realm.uplink.post({ type: 'event', event: { kind: 'sound', name } });
}

export function hasSamples(buffer: AudioBuffer): boolean {
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) => buffer.getChannelData(index));
  return channels.some((samples) => samples.some((sample) => sample !== 0));
}
