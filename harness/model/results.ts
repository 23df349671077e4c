// The format of results, whole. Its JSON Schema is made from these types.
export type * from './results/errors.ts';
export type * from './results/pictures.ts';
export type * from './results/proof.ts';
export type * from './results/run.ts';
export * from './results/suite.ts';
export type * from './results/trials.ts';
