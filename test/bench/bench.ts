// What a group of rows is, and what each may use. A group is one file in groups/, listed in main.ts.

/** Each side does the same job. Its figure is a rate, such as frames or runs a second, so more is better. */
export interface Measures {
  ours: number;
  /** Playwright. */
  peer?: number;
  /** What no tool could beat: the game with no drawing, or bare CDP. */
  limit?: number;
  note?: string;
}

export interface Row {
  name: string;
  /** `dir` is an empty project of the row's own. */
  measure(dir: string): Promise<Measures>;
}

export interface Group {
  name: string;
  /** What the figures count in a second. `runs` are shown as the time that one takes. */
  unit: 'frames' | 'calls' | 'runs';
  rows: Row[];
}

/** How many times a second `work` does its `count` things. */
export async function rate(count: number, work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (count * 1000) / (performance.now() - start);
}

/** The median of three, for work so short that one try is mostly noise. */
export async function typicalRate(count: number, work: () => Promise<unknown>): Promise<number> {
  const rates = [await rate(count, work), await rate(count, work), await rate(count, work)];
  return rates.sort((a, b) => a - b)[1] as number;
}
