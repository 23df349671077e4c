export const SKILL_FILE = 'game-harness/SKILL.md';

export const SKILL = `---
name: game-harness
description: Verify a change to a browser game by playing it. Use after editing game code, and before saying that anything in the game works.
---

# Verifying a game

Code that compiles has not been shown to play. After an edit, play it.

1. \`project_status\` lists the routines. Prefer one that covers your change.
2. \`npx harness check --json\` validates them, and lists \`files\` with their \`sha256\`.
3. Call \`game_run\` with the hashes of the files that you edited as \`expect\`. The verdict is then about those bytes.
4. With no routine for it, give \`game_run\` inline \`steps\`, an \`until\` for what should happen and a \`fail\` for what
   must not. To explore, use \`play_start\`, \`game_input\` and \`game_observe\`, then keep it with \`routine_save\`.
5. For a visual change, look at a screenshot. State says nothing about how it looks.

Without MCP, \`npx harness run NAME --expect PATH=SHA256\` does the same.

## A check must be able to fail

- Play as a player does, with taps and keys. Setting state with \`eval\` arranges a test; it proves nothing.
- Check the effect of the input. \`control: true\` reruns a pass without its input, and fails if that passes too.
- Never weaken a check, add to \`ignoreErrors\` or approve a baseline to get a pass. Fix the game, or ask.

## Reporting

- Quote the verdict line, and say what you did not run.
- Only \`status: pass\` is a pass. A \`macro\` checked nothing, and an \`error\` was not judged.
- A file in \`notLoaded\` or \`unverified\` was not tested. Say so.
- After another edit, an earlier verdict no longer counts. Run again.
`;
