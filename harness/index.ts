export type { EngineProbe, GameDebugHook, GameNode, HarnessReporter, ProbeFactory, ProbeHost } from './model/engine.ts';
export type { NodeInfo } from './model/nodes.ts';
export { type Tree, type TreeOptions, tree } from './operations/tree.ts';
export { HarnessError } from './support/errors.ts';
