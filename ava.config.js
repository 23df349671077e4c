export default {
  files: ['test/**/*.test.ts'],
  extensions: { ts: 'module' },
  nodeArguments: ['--import=tsx'],
  workerThreads: false,
  // Each file drives browsers, which want a core each.
  concurrency: 2,
  timeout: '3m',
};
