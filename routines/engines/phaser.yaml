description: In Phaser 4, catches a moving image by its texture's key, under a scrolled and zoomed camera.
tags: [engines]
game:
  root: ../../design/games/gem/phaser/dist
  build: npx vite build ../../design/games/gem/phaser
  sources: [../../design/games/gem/*.js, ../../design/games/gem/phaser/*.*]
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
