import type { AbsoluteLinks, Destination } from '../destination.ts';

export interface Artifact {
  path: string;
  isFolder: boolean;
  size: number;
  /** The first few megabytes of a file. */
  head: Buffer;
}

/** What an installer's own header says of it. */
export interface Label {
  name?: string;
  version?: string;
  /** A Debian package's `Depends`. */
  depends?: string;
  /** The program to start, relative to the unpacked folder. */
  executable?: string;
  /** Nothing was unpacked: it runs in this folder. */
  inPlace?: string;
}

/** One kind of installer. A new kind is a file in this folder and a line in index.ts. */
export interface Format {
  name: string;
  /** How such files are named. One that is named so and not recognised is damaged, rather than unknown. */
  extension?: RegExp;
  /** The only system that installs it. */
  platform?: NodeJS.Platform;
  absoluteLinks: AbsoluteLinks;
  recognises(artifact: Artifact): boolean;
  unpack(artifact: Artifact, into: Destination): Promise<Label>;
}
