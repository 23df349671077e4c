description: Three quick hits raise the multiplier to x3, and a pause resets it.
tags: [packaged]
game: ../design/games/combo
steps:
  - tap: Play
  - repeat: { times: 3, steps: [{ tap: Star }, { wait: 100ms }] }
  - assert: { text: x3 }
  - screenshot: triple
until:
  - $state.multiplier === 1
fail:
  - $state.lives < 3
expect:
  - { kind: gameState, path: score, op: gte, value: 60 }
