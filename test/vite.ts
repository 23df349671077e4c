// Throwaway Vite projects, on this repository's own packages.
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { project, repo } from './project.ts';

export const VITE_GAME = { command: 'vite --port {port} --strictPort', url: 'http://localhost:{port}/' };

/** `config` is the inside of the object in vite.config.js. */
export function viteProject(t, files, config = '') {
  const root = project(t, {
    'harness.yaml': `offline: true\ngame: ${JSON.stringify(VITE_GAME)}\n`,
    'vite.config.mjs': `export default { cacheDir: '.vite', ${config} };`,
    ...files,
  });
  symlinkSync(path.join(repo, 'node_modules'), path.join(root, 'node_modules'), 'junction');
  return root;
}
