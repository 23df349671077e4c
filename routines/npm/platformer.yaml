description: In LittleJS's platformer, the player runs to the right, jumps and shoots.
tags: [npm]
game: { root: ../../node_modules/littlejsengine, entry: examples/platformer/index.html }
viewport: 640x360
# The game has no hook, but its modules export what we need.
refs:
  game: await import('./game.js')
  engine: await import('/dist/littlejs.esm.js')
ready: game.player.groundObject
state: >-
  ({
    x: game.player.pos.x,
    y: game.player.pos.y,
    deaths: game.deaths,
    objects: engine.engineObjects.length,
    bullets: engine.engineObjects.filter((object) => object.attacker === game.player).length,
  })
steps:
  - key: { code: ArrowRight, ms: 400 }
  - assert: { gameStateChanged: { path: x, by: 2 } }
  - remember: { name: ground, js: $state.y }
  - key: { code: ArrowUp, ms: 250 }
  - assert: $state.y > $vars.ground + 1
  - key: { code: KeyZ, ms: 300 }
until:
  - $state.bullets > 0
fail:
  - $state.deaths > 0
expect:
  - text: "Deaths: 0"
  - kind: sound
