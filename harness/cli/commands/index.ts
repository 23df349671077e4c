import type { Command } from 'commander';
import * as approve from './approve.ts';
import * as audit from './audit.ts';
import * as check from './check.ts';
import * as doctor from './doctor.ts';
import * as init from './init.ts';
import * as installBrowser from './install-browser.ts';
import * as list from './list.ts';
import * as mcp from './mcp.ts';
import * as mergeReports from './merge-reports.ts';
import * as monkey from './monkey.ts';
import * as record from './record.ts';
import * as report from './report.ts';
import * as run from './run.ts';
import * as setup from './setup.ts';
import * as smoke from './smoke.ts';
import * as tree from './tree.ts';
import * as verifyPackaged from './verify-packaged.ts';

/** Every command, in the order of the help. Each loads its operation only when it is used. */
// biome-ignore format: one command a line
export const COMMANDS: { register(program: Command): void }[] = [
  run,
  check,
  list,
  smoke,
  tree,
  record,
  audit,
  monkey,
  approve,
  report,
  mergeReports,
  verifyPackaged,
  mcp,
  init,
  setup,
  doctor,
  installBrowser,
];
