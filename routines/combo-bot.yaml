description: A bot plays a whole round without a miss, and keeps the top multiplier to the end.
steps:
  - bot: { file: bots/catcher.ts, args: { goal: 20000 }, maxFrames: 2000 }
fail:
  - $state.phase === "playing" && $state.hits >= 5 && $state.multiplier < 5
expect:
  - $state.best === $state.score
  - $state.score >= 20000
