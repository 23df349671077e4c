// Against a stand-in: Pix3's packages are not a dependency.
import { cpSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { repo } from '../project.ts';
import { scenarios } from '../scenarios.ts';

const routine = (body) => JSON.stringify({ game: '../game', scope: 'scenes/main.pix3scene', params: {}, ...body });
const setChecked = (checked) => ({ type: 'invoke', target: 'toggle', interaction: 'setChecked', args: { checked } });
const anyCheck = { kind: 'frames', n: 1 };

scenarios(
  {
    'taps are long, points are in the world, and containers are pressed at their origin': {
      routine: routine({
        uses: ['root', 'toggle'],
        steps: [
          { type: 'tap', target: 'Music' },
          { type: 'tap', target: 'overlay', holdMs: 100 },
          { type: 'tap', x: 100, y: -100, holdMs: 100 },
        ],
        expect: [{ kind: 'axis', name: 'Horizontal', op: 'eq', value: 1 }, { not: { command: 'no-such-command' } }],
      }),
      check: (t, { result }) =>
        t.deepEqual(result.game.snapshot.presses, ['250,50 for 700', '100,150 for 100', '200,150 for 100']),
    },
    'commands, interactions and signals': {
      routine: routine({
        steps: [{ type: 'command', name: 'open-settings' }, setChecked(false)],
        expect: [
          { kind: 'command', name: 'open-settings' },
          { kind: 'gameState', path: 'open', op: 'eq', value: true },
          { kind: 'signal', name: 'toggled', node: 'toggle' },
          { kind: 'nodeProperty', name: 'toggle', path: 'checked', op: 'eq', value: false },
        ],
      }),
    },
    'a tap on a disabled control fails': {
      routine: routine({ steps: [{ eval: "$node('toggle').enabled = false" }, { tap: 'Music' }], expect: anyCheck }),
      ends: 'step',
      says: /is disabled/,
    },
    'a refused interaction fails': {
      routine: routine({ steps: [setChecked(true)], expect: anyCheck }),
      ends: 'step',
      says: /refused "setChecked"/,
    },
    'an unknown interaction fails, and lists the known': {
      routine: routine({ steps: [{ type: 'invoke', target: 'toggle', interaction: 'flip' }], expect: anyCheck }),
      ends: 'step',
      says: /no interaction "flip": it has setChecked/,
    },
    'an error that the engine caught fails the run': {
      routine: routine({ steps: [{ type: 'command', name: 'crash' }], expect: anyCheck }),
      ends: 'game-error',
      says: /boom \(in update of Player\)/,
    },
    'an error that the engine both logs and reports is listed once': {
      routine: routine({ steps: [{ type: 'command', name: 'crash-aloud' }], expect: anyCheck }),
      ends: 'game-error',
      check: (t, { result }) => t.is(result.newErrors.length, 1),
    },
  },
  async (dir) => {
    const source = path.join(repo, 'test/games/pix3-stand-in');
    const outdir = path.join(dir, 'game');
    cpSync(source, outdir, { recursive: true });
    await build({ entryPoints: [path.join(source, 'main.js')], outdir, bundle: true, minify: true, format: 'esm' });
  },
);
