description: In Babylon.js, presses a GUI button, and catches a moving mesh in perspective.
tags: [engines]
game:
  root: ../../design/games/gem/babylon/dist
  build: npx vite build ../../design/games/gem/babylon
  sources: [../../design/games/gem/*.js, ../../design/games/gem/babylon/*.*]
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
