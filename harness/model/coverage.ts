// Coverage in V8's own format. Offsets count UTF-16 units.

export interface RangeCoverage {
  startOffset: number;
  endOffset: number;
  count: number;
}

/** The first range is the whole function. The others are the blocks in it that ran some other number of times. */
export interface FunctionCoverage {
  functionName: string;
  ranges: RangeCoverage[];
  isBlockCoverage: boolean;
}

export interface ScriptCoverage {
  scriptId: string;
  url: string;
  functions: FunctionCoverage[];
}
