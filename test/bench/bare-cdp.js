// The limit for short routines: the same work with nothing but the browser's pipe, and a new context for each.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { writeFileSync } from 'node:fs';

const { executablePath, flags, url, count, workers } = JSON.parse(process.argv[2]);
const browser = spawn(executablePath, flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });

const messages = new EventEmitter();
let unread = '';
browser.stdio[4].setEncoding('utf8').on('data', (text) => {
  const parts = (unread + text).split('\0');
  unread = parts.pop();
  for (const { id, method, sessionId, result } of parts.map((part) => JSON.parse(part))) {
    messages.emit(id ? `${id}` : `${method} ${sessionId}`, result);
  }
});

let lastId = 0;
async function send(method, params, sessionId) {
  browser.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
  return (await once(messages, `${lastId}`))[0];
}

const CLOCK = `let due = [];
  requestAnimationFrame = (callback) => due.push(callback);
  step = (frames) => { while (frames--) for (const callback of due.splice(0)) callback(); };`;

async function play(index) {
  const { browserContextId } = await send('Target.createBrowserContext');
  const blank = { url: 'about:blank', browserContextId, width: 1280, height: 720 };
  const { targetId } = await send('Target.createTarget', blank);
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  const page = (method, params) => send(method, params, sessionId);
  await Promise.all([page('Page.enable'), page('Page.addScriptToEvaluateOnNewDocument', { source: CLOCK })]);
  await Promise.all([once(messages, `Page.loadEventFired ${sessionId}`), page('Page.navigate', { url })]);
  await page('Input.dispatchKeyEvent', { type: 'keyDown', code: 'ArrowRight' });
  const { result } = await page('Runtime.evaluate', { expression: 'step(30), state.x' });
  if (!(result.value >= 100)) process.exitCode = 1;
  await page('Input.dispatchKeyEvent', { type: 'keyUp', code: 'ArrowRight' });
  const { data } = await page('Page.captureScreenshot', { optimizeForSpeed: true });
  writeFileSync(`final-${index}.png`, data, 'base64');
  await send('Target.disposeBrowserContext', { browserContextId });
}

let next = 0;
async function work() {
  while (next < count) await play(next++);
}
await Promise.all(Array.from({ length: workers }, work));
// The browser may go without answering.
void send('Browser.close');
