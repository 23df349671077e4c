export const SPEED: number = 2;
export const COIN: number = 10;
