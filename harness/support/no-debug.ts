// Stands in for the package `debug` in the bundle. Puppeteer makes a new logger for every message to the browser,
// which takes longer than sending it.
const silence = (): void => {};

export default (): (() => void) => silence;
