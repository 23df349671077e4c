export { isMacro } from './extent.ts';
export { type InlineOptions, inlineRoutine } from './inline.ts';
export { loadProject, type Project, projectRoot } from './load-project.ts';
export { type InvalidRoutine, type Selection, type SelectOptions, selectRoutines } from './select.ts';
export { routineToYaml } from './to-yaml.ts';
