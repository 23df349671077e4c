import type { Tool } from '../tool.ts';
import { gameEval } from './game-eval.ts';
import { gameEvents } from './game-events.ts';
import { gameInput } from './game-input.ts';
import { gameObserve } from './game-observe.ts';
import { gameRun } from './game-run.ts';
import { playRestart } from './play-restart.ts';
import { playStart } from './play-start.ts';
import { playStatus } from './play-status.ts';
import { playStop } from './play-stop.ts';
import { projectStatus } from './project-status.ts';
import { readErrors } from './read-errors.ts';
import { readLogs } from './read-logs.ts';
import { routineSave } from './routine-save.ts';
import { viewportScreenshot } from './viewport-screenshot.ts';

/** Every tool, in the order in which clients list them. */
// biome-ignore format: one tool a line
export const TOOLS: Tool[] = [
  gameRun,
  playStart,
  playRestart,
  playStop,
  playStatus,
  projectStatus,
  gameInput,
  gameObserve,
  viewportScreenshot,
  readErrors,
  readLogs,
  gameEvents,
  gameEval,
  routineSave,
];
