export type { EngineProbe, GameDebugHook, GameNode, HarnessReporter, ProbeFactory, ProbeHost } from './model/engine.ts';
export type { NodeInfo } from './model/nodes.ts';
export { type CheckOptions, type CheckReport, check } from './operations/check.ts';
export { type DoctorOptions, type DoctorReport, doctor } from './operations/doctor.ts';
export { type InitOptions, type InitReport, init } from './operations/init.ts';
export { type ListedRoutine, type ListOptions, list } from './operations/list.ts';
export { type SetupOptions, type SetupReport, setup } from './operations/setup.ts';
export { type Tree, type TreeOptions, tree } from './operations/tree.ts';
export { HarnessError } from './support/errors.ts';
