// A folder imports only from the layers above its own. Folders of one layer do not know each other.
const layers = [
  ['harness/model'],
  ['harness/support'],
  ['harness/browser', 'harness/game', 'harness/barrier', 'harness/visual', 'harness/packaged', 'reporters'],
  ['harness/predicates'],
  ['harness/steps'],
  ['harness/routine'],
  ['harness/run'],
  ['harness/operations'],
  ['harness/mcp', 'harness/playwright'],
  ['harness/cli'],
];

const anyOf = (folders) => `^(${folders.join('|')})/`;
const ours = anyOf(['harness', 'probes', 'reporters']);
const only = (folder, allowed) => ({
  name: `layer:${folder}`,
  severity: 'error',
  from: { path: anyOf([folder]) },
  to: { path: ours, pathNot: anyOf([folder, ...allowed]) },
});

module.exports = {
  forbidden: [
    ...layers.flatMap((layer, depth) => layer.map((folder) => only(folder, layers.slice(0, depth).flat()))),
    only('probes', ['harness/model']),
    {
      name: 'only-browser-speaks-cdp',
      severity: 'error',
      from: { pathNot: '^harness/browser/' },
      to: { path: 'node_modules/(puppeteer-core|devtools-protocol)/' },
    },
    { name: 'no-node-in-the-page', severity: 'error', from: { path: '^probes/' }, to: { dependencyTypes: ['core'] } },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
