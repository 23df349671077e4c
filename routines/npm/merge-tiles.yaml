description: In 2048, the arrow keys merge tiles up to a 16, and the page shows it.
tags: [npm]
game: ../../node_modules/game-2048
viewport: 560x760
state: game.gameManager.serialize()
steps:
  - repeat:
      times: 8
      steps: [{ key: ArrowLeft }, { key: ArrowDown }]
  # The tiles slide and pop by CSS.
  - wait: 400ms
until:
  - text: { value: 16, selector: .tile-container }
fail:
  - $state.over
expect:
  - gameStateChanged: { path: score, by: 32 }
