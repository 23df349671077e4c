// The package has no types of its own.
declare module '@bcoe/v8-coverage' {
  type ScriptCoverage = import('../../model/coverage.ts').ScriptCoverage;

  /** Adds up the counts of one script. It may change its arguments. */
  export function mergeScriptCovs(scripts: ScriptCoverage[]): ScriptCoverage | undefined;
}
