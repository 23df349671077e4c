description: In PixiJS 7, catches a moving shape by its name, in a world that is scrolled and zoomed.
tags: [engines]
game:
  root: ../../design/games/gem/pixi7/dist
  build: npx vite build ../../design/games/gem/pixi7
  sources: [../../design/games/gem/*.js, ../../design/games/gem/pixi7/*.*]
viewport: { width: 480, height: 300, scale: 2 }
steps:
  - tap: Play
  - waitUntil: { text: Score 0 }
  - repeat: { times: 2, steps: [{ tap: Gem }, { wait: 200ms }] }
  - assert: { text: Score 2 }
  - screenshot: playing
  - tap: Gem
until:
  - nodeGone: Gem
expect:
  - text: You win
