export { isMacro } from './extent.ts';
export { type InlineOptions, inlineRoutine } from './inline.ts';
export { loadProject, type Project, projectRoot } from './load-project.ts';
export { type InvalidRoutine, type Selection, type SelectOptions, selectOne, selectRoutines } from './select.ts';
export { followedBy } from './sequel.ts';
export { statedGame, statedParams, statedSettings } from './settings/stated.ts';
export { routineToYaml } from './to-yaml.ts';
