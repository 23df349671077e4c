export { HarnessError } from './support/errors.ts';
