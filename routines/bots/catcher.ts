// Plays a round of Combo, catching stars by mouse and by key in turn.
import type { BotPolicy } from 'game-harness';

interface Combo {
  phase: 'menu' | 'playing' | 'over';
  score: number;
  lives: number;
  hits: number;
  /** The letter on the star. */
  key: string | null;
}

const catcher: BotPolicy<Combo, { goal: number }> = {
  tick(bot) {
    const { phase, score, lives, hits, key } = bot.state;
    if (phase === 'over') return bot.done(score >= bot.args.goal, `${hits} stars for ${score} points`);
    if (lives < 3) return bot.done(false, `a star got away after ${hits} catches`);
    if (bot.busy) return;

    if (phase === 'menu') bot.tap('Play');
    else if (hits % 2 === 0) bot.tap('Star');
    else bot.press(`Key${key}`, 3);
  },
};

export default catcher;
