// The browser's own functions, taken before the probe patches them and before the game can.

export const realNow: () => number = performance.now.bind(performance);
export const realDateNow: () => number = Date.now;
export const realSetTimeout: (callback: () => void, ms: number) => number = setTimeout.bind(globalThis);
export const realClearTimeout: (id: number | undefined) => void = clearTimeout.bind(globalThis);
export const { stringify, parse } = JSON;
export const { apply, construct } = Reflect;
