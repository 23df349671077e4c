/** Past these, the harness refuses quickly and names the limit. */
export const LIMITS = {
  routineBytes: 16 * 2 ** 20,
  depth: 32,
  steps: 1_000_000,
  frames: 10_000_000,
  snapshotBytes: 4 * 2 ** 20,
  picturePixels: 64_000_000,
  packageBytes: 50 * 2 ** 30,
  packageFiles: 1_000_000,
} as const;
