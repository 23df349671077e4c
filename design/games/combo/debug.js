// The optional hook: it gives routines `$state`, nodes to aim at, and commands. The game runs the same without it.
function boxNode(name, type, bounds, text) {
  const position = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  return { id: name.toLowerCase(), name, type, visible: true, position, bounds, text };
}

function nodes() {
  const { star } = game;
  if (!star) return [boxNode('Play', 'Button', game.button, 'Play')];
  const { x, y, radius } = star;
  return [
    boxNode('Star', 'Target', { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, star.key),
    boxNode('Score', 'Label', { x: 48, y: 56, width: 160, height: 48 }, String(game.score)),
    boxNode('Multiplier', 'Label', { x: 590, y: 28, width: 100, height: 100 }, `x${game.multiplier}`),
  ];
}

function snapshot() {
  const { phase, paused, score, best, lives, hits, multiplier } = game;
  const key = game.star?.key ?? null;
  return { phase, paused, score, best, lives, hits, multiplier, key, timeLeft: Math.ceil(game.timeMs / 1000) };
}

const commands = new Map([
  ['start', start],
  ['finish', finish],
]);

window.__GAME_DEBUG__ = {
  snapshot,
  nodes,
  actions: () => [...commands.keys()],
  action: (name) => commands.get(name)?.() ?? false,
};
