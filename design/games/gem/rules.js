// Gem is one game written for each engine: press Play, then catch the circling gem three times.

export const WIDTH = 320;
export const HEIGHT = 200;
export const GOAL = 3;

/** A planted bug, such as `?bug=hidden`: `hidden`, `covered` or `hud`. Each must turn a routine red. */
export const bug = new URLSearchParams(location.search).get('bug');

/** Where the gem is on a circle of radius 1. */
export function orbit(milliseconds) {
  return { x: Math.cos(milliseconds / 400), y: Math.sin(milliseconds / 400) };
}

/** Gives the function that counts a catch. */
export function scorer({ show, win }) {
  let score = 0;
  return () => {
    score++;
    if (bug !== 'hud') show(`Score ${score}`);
    if (score === GOAL) win();
  };
}
