description: A whole round by keyboard ends on the timer, with every life left and a new best.
storage: { combo.best: 100 }
steps:
  - key: Enter
  - repeat:
      while: $state.phase === 'playing'
      steps:
        - { key: a, when: $state.key === 'A' }
        - { key: s, when: $state.key === 'S' }
        - { key: d, when: $state.key === 'D' }
        - { key: f, when: $state.key === 'F' }
        - wait: 500ms
fail:
  - $state.lives < 3
expect:
  - text: Game over
  - $state.timeLeft === 0
  - $state.best > 100 && $state.best === $state.score
