// `npm run bench [filter…]` measures the rows whose "group/name" holds one of the filters, or all of them.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { writeFiles } from '../project.ts';
import type { Group, Measures, Row } from './bench.ts';
import { everyFrame } from './groups/every-frame.ts';
import { frames } from './groups/frames.ts';
import { mcp } from './groups/mcp.ts';
import { nodes } from './groups/nodes.ts';
import { shortRoutines } from './groups/short-routines.ts';
import { suites } from './groups/suites.ts';

const GROUPS: Group[] = [frames, everyFrame, nodes, shortRoutines, suites, mcp];

function print(name: string, cells: string[], note = ''): void {
  console.log(`${name.padEnd(30)}${cells.map((cell) => cell.padStart(13)).join('')}  ${note}`.trimEnd());
}

function figure(rate: number | undefined, unit: Group['unit']): string {
  if (rate === undefined) return '';
  return unit === 'runs' ? `${(1 / rate).toFixed(2)} s` : `${rate.toFixed(rate < 100 ? 1 : 0)}/s`;
}

/** The geometric mean of the ratios that there are. */
function times(ratios: number[]): string {
  const logs = ratios.filter(Number.isFinite).map(Math.log);
  return logs.length === 0 ? '' : `${Math.exp(logs.reduce((sum, log) => sum + log) / logs.length).toFixed(2)}×`;
}

function ratios(all: Measures[]): string[] {
  return [
    times(all.map(({ ours, peer }) => ours / Number(peer))),
    times(all.map(({ ours, limit }) => Number(limit) / ours)),
  ];
}

async function measure(row: Row): Promise<Measures> {
  const dir = realpathSync(mkdtempSync(path.join(tmpdir(), 'harness-bench-')));
  try {
    writeFiles(dir, { 'harness.yaml': 'offline: true\n' });
    return await row.measure(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

const filters = process.argv.slice(2);
const isChosen = (name: string): boolean => filters.length === 0 || filters.some((filter) => name.includes(filter));
const chosen = GROUPS.map((group) => ({
  ...group,
  rows: group.rows.filter((row) => isChosen(`${group.name}/${row.name}`)),
})).filter(({ rows }) => rows.length > 0);

if (chosen.length === 0) {
  const names = GROUPS.flatMap((group) => group.rows.map((row) => `${group.name}/${row.name}`));
  console.error(`No row matches. The rows are:\n${names.join('\n')}`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const { name, unit, rows } of chosen) {
  console.log();
  print(`${name} (${unit})`, ['harness', 'Playwright', 'limit', 'faster by', 'limit is']);
  const all: Measures[] = [];
  for (const row of rows) {
    const measures = await measure(row);
    const figures = [measures.ours, measures.peer, measures.limit].map((rate) => figure(rate, unit));
    print(`  ${row.name}`, [...figures, ...ratios([measures])], measures.note);
    all.push(measures);
  }
  if (all.length > 1) print('  geometric mean', ['', '', '', ...ratios(all)]);
}
