// The limit: a page in which nothing is ever drawn, and `stepFrames(n)` runs animation frames back to back.
const DRAWS =
  /^(draw(Arrays|Elements|Range|Image)|clear(Buffer|Rect|$)|blit|generateMipmap|(fill|stroke)(Rect|Text|$))/;
for (const { prototype } of [
  CanvasRenderingContext2D,
  OffscreenCanvasRenderingContext2D,
  WebGLRenderingContext,
  WebGL2RenderingContext,
]) {
  for (const name of Object.keys(prototype)) if (DRAWS.test(name)) prototype[name] = () => {};
  const { getExtension, texImage2D } = prototype;
  if (!getExtension) continue;
  prototype.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    for (const key in extension) if (/^(multiD|d)raw(Arrays|Elements)/.test(key)) extension[key] = () => {};
    return extension;
  };
  // Copying one canvas to another is drawing too.
  prototype.texImage2D = function (...args) {
    if (!args.at(-1)?.getContext) texImage2D.apply(this, args);
  };
}

let now = 0;
let callbacks = [];
const start = Date.now();
performance.now = () => now;
Date.now = () => start + Math.floor(now);
window.requestAnimationFrame = (callback) => callbacks.push(callback);

window.stepFrames = async (count) => {
  const { port1, port2 } = new MessageChannel();
  for (let frame = 0; frame < count; frame++) {
    now += 1000 / 60;
    const due = callbacks;
    callbacks = [];
    for (const callback of due) callback(now);
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  }
};
