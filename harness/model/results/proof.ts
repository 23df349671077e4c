// What was tested.

/** Which bytes a verdict is about. */
export interface BarrierReport {
  revision: Record<string, string>;
  matchesAgent: boolean | null;
  matchesDisk: boolean | null;
  changedDuringRun: string[];
  notLoaded: string[];
  unverified: string[];
  /** The installer, for a packaged game. */
  package?: PackageInfo;
}

export interface PackageInfo {
  /** Absolute. */
  artifact: string;
  sha256: string;
  format: string;
  name: string;
  version?: string;
  /** `web`, or a system as Node names it. */
  platform: string;
  arch?: string;
  /** The program or page that starts the game, by its name in the package. */
  entry: string;
  files: number;
}
