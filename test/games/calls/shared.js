export const SIZE = 32;

export const pick = (number, ...choices) => choices[number % choices.length];

export function hash(bytes) {
  let sum = 0;
  for (const byte of bytes) sum = (Math.imul(sum, 31) + byte) | 0;
  return sum;
}

export const element = (width = SIZE, height = SIZE) =>
  Object.assign(document.createElement('canvas'), { width, height });
