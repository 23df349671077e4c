export type { CreateReporter, ReporterContext } from '../reporters/context.ts';
export type { ReporterChoice } from '../reporters/index.ts';
export type { Bot, BotNode, BotPlace, BotPolicy } from './model/bot.ts';
export type { EngineProbe, GameDebugHook, GameNode, HarnessReporter, ProbeFactory, ProbeHost } from './model/engine.ts';
export type { ActiveRun, Reporter, Suite, SuitePlan } from './model/events.ts';
export type { Point, Rect, Size } from './model/geometry.ts';
export type { GameError, GameEvent, Leak, LogLine } from './model/journal.ts';
export type { Json, JsonObject } from './model/json.ts';
export type { FaultKind, MonkeyReport, Shrunk } from './model/monkey.ts';
export type { NodeInfo } from './model/nodes.ts';
export type * from './model/results.ts';
export type { Args } from './model/routine.ts';
export type { Diagnostic, SourceLocation, Span } from './model/source.ts';
export { type Approval, type ApproveOptions, approve } from './operations/approve.ts';
export { type AuditOptions, audit } from './operations/audit.ts';
export { type CheckOptions, type CheckReport, check } from './operations/check.ts';
export { createHarness, type Harness, type HarnessOptions } from './operations/create-harness.ts';
export { type DoctorOptions, type DoctorReport, doctor } from './operations/doctor.ts';
export { type InitOptions, type InitReport, init } from './operations/init.ts';
export { type InstallBrowserOptions, installBrowser } from './operations/install-browser.ts';
export { type ListedRoutine, type ListOptions, list } from './operations/list.ts';
export { type MergeOptions, mergeReports } from './operations/merge-reports.ts';
export { type MonkeyOptions, monkey } from './operations/monkey.ts';
export { type Recording, type RecordOptions, record } from './operations/record.ts';
export { type ReportOptions, report } from './operations/report.ts';
export { type RunOptions, run } from './operations/run.ts';
export { type SetupOptions, type SetupReport, setup } from './operations/setup.ts';
export { type SmokeOptions, smoke } from './operations/smoke.ts';
export { type Tree, type TreeOptions, tree } from './operations/tree.ts';
export {
  type VerifyPackagedOptions,
  verifyPackaged,
} from './operations/verify-packaged.ts';
export { type WatchOptions, watch } from './operations/watch.ts';
export type { Seeds } from './run/suite/seeds.ts';
export { HarnessError } from './support/errors.ts';
