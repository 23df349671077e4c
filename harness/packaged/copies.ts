import type { AppGame } from '../model/settings.ts';
import { relativeTo, sha256 } from '../support/files.ts';
import { stampOf } from '../support/versions.ts';
import { measureTree } from './formats/folder.ts';
import { openPackage, type Package } from './package.ts';

/** One run's own copy of a package. */
export interface Loan {
  package: Package;
  /** The artifact has been written since it was unpacked. */
  isOutdated(): Promise<boolean>;
  giveBack(): Promise<void>;
}

interface Copy {
  game: AppGame;
  package: Package;
  artifactStamp: string;
  copyStamp: string;
}

/**
 * Unpacked packages, kept between runs since unpacking is slow. Games that save beside their program are common, so
 * no two runs share a copy, and one that was written to is not used again.
 */
export class Copies {
  private readonly idle = new Set<Copy>();

  /** `outDir` is where results go, which may be inside an artifact that is a folder. */
  async borrow(game: AppGame, outDir: string): Promise<Loan> {
    const stampArtifact = (): Promise<string> => stampOfTree(game.path, [relativeTo(game.path, outDir)]);
    const artifactStamp = await stampArtifact();
    const copy = this.take(game, artifactStamp) ?? (await unpackCopy(game, artifactStamp));
    const { inPlace, contents, remove } = copy.package;
    return {
      package: copy.package,
      isOutdated: async () => (await stampArtifact()) !== artifactStamp,
      giveBack: async () => {
        const isAsNew = !inPlace && (await stampOfTree(contents.root)) === copy.copyStamp;
        if (isAsNew) this.idle.add(copy);
        else await remove();
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle].map((copy) => copy.package.remove()));
    this.idle.clear();
  }

  private take({ path, executable }: AppGame, artifactStamp: string): Copy | undefined {
    for (const copy of this.idle) {
      if (copy.game.path !== path || copy.game.executable !== executable) continue;
      this.idle.delete(copy);
      if (copy.artifactStamp === artifactStamp) return copy;
      void copy.package.remove();
    }
    return undefined;
  }
}

async function unpackCopy(game: AppGame, artifactStamp: string): Promise<Copy> {
  const opened = await openPackage(game.path, game.executable);
  return {
    game,
    package: opened,
    artifactStamp,
    copyStamp: opened.inPlace ? '' : await stampOfTree(opened.contents.root),
  };
}

/** Differs after any write to a file, or in a folder. What cannot be read is for the unpacking to explain. */
async function stampOfTree(root: string, without?: string[]): Promise<string> {
  const entries = await measureTree(root, without).catch(() => []);
  const stamps = entries.map(({ name, stats }) =>
    stats.isDirectory() ? name : `${name} ${stats.ino} ${stats.ctimeMs}`,
  );
  return stampOf(root)?.id ?? sha256(stamps.join('\n'));
}
