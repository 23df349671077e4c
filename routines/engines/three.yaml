description: In three.js, leaves a DOM menu, catches a moving mesh in perspective, and reads a texture's text.
tags: [engines]
game:
  root: ../../design/games/gem/three/dist
  build: npx vite build ../../design/games/gem/three
  sources: [../../design/games/gem/*.js, ../../design/games/gem/three/*.*]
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
