// The 2D calls of a random program. The first number of each picks one of three canvases.
import { element, hash, pick, SIZE } from './shared.js';

const color = (n) => pick(n, `hsl(${n * 7} 80% 50%)`, `rgb(${n} 90 ${255 - n} / 0.5)`, `#${n % 10}8c`, 'no colour');
const place = (n) => (n % 44) - 6 + pick(n >> 2, 0, 0.3);

function picture(n, opaque) {
  const context = element(8, 8).getContext('2d');
  context.fillStyle = opaque ? 'teal' : '#f804';
  context.fillRect(0, 0, 8, 8);
  context.fillStyle = color(n * 4);
  context.fillRect(2, 1, 3, 5);
  return context.canvas;
}

async function load(image, n) {
  image.src = picture(n, n % 2 === 0).toDataURL();
  await image.decode();
}

export async function flatCalls() {
  const contexts = [
    element().getContext('2d'),
    new OffscreenCanvas(SIZE, SIZE).getContext('2d'),
    element().getContext('2d', { alpha: false }),
  ];
  const canvases = contexts.map(({ canvas }) => canvas);
  const images = [new Image(), new Image()];
  await Promise.all(images.map(load));
  const sources = [...canvases, ...images, await createImageBitmap(picture(3), { premultiplyAlpha: 'none' })];
  const radii = [1, 2];
  let path = new Path2D('M2 2 L20 5 L9 25 Z');
  let gradient = contexts[0].createLinearGradient(0, 0, SIZE, 0);
  let pattern = contexts[0].createPattern(images[1], 'repeat');

  const onContext = {
    clear: (g) => g.clearRect(0, 0, g.canvas.width, g.canvas.height),
    cover: (g) => g.fillRect(-1, 0, 99, 99),
    coverByPath(g) {
      g.beginPath();
      g.rect(0, 0, 99, 99);
      g.fill();
    },
    coverByImage: (g, a) => g.drawImage(pick(a, ...sources), 0, 0, g.canvas.width, g.canvas.height),
    almostClear: (g, a) => g.clearRect(0, pick(a, 0.5, 1), g.canvas.width, g.canvas.height),
    rect: (g, a, b, c) => g[pick(c, 'fillRect', 'strokeRect', 'clearRect')](place(a), place(b), place(c), 9),
    text: (g, a, b, c) => g[pick(c, 'fillText', 'strokeText')](a, place(a), place(b), pick(c >> 1, undefined, 9)),
    image: (g, a, b, c) =>
      g.drawImage(pick(a, ...sources), ...pick(c, [place(b), 3], [1, 1, 6, 6, place(b), 2, 20, 20])),
    paint: (g, a) => pick(a, g.fill, g.stroke).apply(g, pick(a >> 1, [], [], [path], ['evenodd'])),
    put: (g, a, b) =>
      g.putImageData(new ImageData(new Uint8ClampedArray(SIZE * SIZE * 4).fill(a), SIZE), pick(b, 0, 5), 0),

    save: (g) => g.save(),
    restore: (g) => g.restore(),
    reset: (g) => g.reset(),
    beginPath: (g) => g.beginPath(),
    line: (g, a, b) => g.lineTo(place(a), place(b)),
    arc: (g, a, b, c) => g.arc(place(a), place(b), (c % 14) - 1, 0, pick(c, 7, 2)),
    roundRect(g, a, b) {
      g.roundRect(place(a), place(b), 18, 12, radii);
      radii[0] = a % 7;
    },
    clip: (g, a) => g.clip(...pick(a, [], [path])),
    move: (g, a, b) => g.translate(place(a) / 4, pick(b, 1, -2, Number.NaN)),
    turn: (g, a) => pick(a, g.rotate, g.scale).call(g, pick(a >> 1, 0.3, 2, -1, 0.7, 0), 1.1),
    setTransform: (g, a) =>
      g.setTransform(...pick(a, [], [{ e: 3 }], [1, 0, 0, 1, 0, 0], [1, 0, 0, 1, 0, Number.NaN], [1, 0])),
    sprite(g, a, b, c) {
      g.save();
      g.translate(place(a), place(b));
      g.rotate(c);
      g.fillStyle = color(c);
      g.fillRect(-3, -3, 6, 6);
      g.restore();
    },
    // Things that games do, which single calls would too seldom add up to.
    plain(g, a) {
      g.resetTransform();
      Object.assign(g, {
        globalAlpha: 1,
        globalCompositeOperation: 'source-over',
        filter: 'none',
        fillStyle: color(a * 4),
      });
    },
    panel(g, a, b) {
      g.save();
      g.beginPath();
      g.rect(place(a), 2, 20, 20);
      g.clip();
      pick(b, onContext.clear, onContext.cover)(g);
      g.restore();
    },
    backBuffer(g, a, b, c) {
      const buffer = pick(a, contexts[0], contexts[1]);
      if (b % 2) onContext.sameSize(buffer);
      onContext.plain(buffer, b);
      if (b % 3) onContext.cover(buffer);
      buffer.globalCompositeOperation = pick(c, 'source-over', 'destination-out');
      onContext.sprite(buffer, 20, 20, c);
      onContext.plain(g, c);
      g.drawImage(buffer.canvas, 0, 0, g.canvas.width, g.canvas.height);
      if (c % 3) onContext.sameSize(buffer);
    },
    style(g, a, b) {
      g[pick(a, 'fillStyle', 'strokeStyle')] = pick(b, color(a), color(b), gradient, pattern, {
        toString: () => color(a),
      });
    },
    set(g, a, b) {
      const [name, ...values] = pick(
        a,
        ['globalAlpha', 1, 1, 0.5, 7],
        ['globalCompositeOperation', 'source-over', 'source-over', 'copy', 'lighter', 'destination-out', 'source-in'],
        ['filter', 'none', 'none', 'blur(1px)', 'opacity(0.5)'],
        ['font', '12px serif', 'bold 20px monospace', 'no font', '1.7em monospace', 'italic 130% serif'],
        ['textAlign', 'center', 'right'],
        ['shadowColor', 'transparent', 'red'],
        ['shadowBlur', 0, 3],
        ['lineWidth', 1, 4, -1],
        ['imageSmoothingEnabled', true, false],
        ['imageSmoothingQuality', 'low', 'high'],
      );
      g[name] = pick(b, ...values);
    },
    dash: (g, a) => g.setLineDash(pick(a, [], radii)),
    sameSize(g) {
      g.canvas.width |= 0;
    },
    resize(g, a) {
      if (g.canvas.setAttribute && a % 2) g.canvas.setAttribute('height', pick(a >> 1, SIZE, 24));
      else g.canvas.height = pick(a >> 1, SIZE, 24, SIZE + 0.5, 0);
    },

    ask: (g, a, b) => [
      g.font,
      g.globalAlpha,
      `${g.fillStyle} ${g.getTransform()}`,
      g.isPointInPath(place(a), place(b)),
    ],
    measure: (g, a) => g.measureText(`Score ${a}`).width,
    read: (g) => hash(g.getImageData(0, 0, SIZE, SIZE).data),
    encode: (g) => g.canvas.toDataURL?.() ?? void g.canvas.transferToImageBitmap(),
    misuse: (g, a) =>
      g[pick(a, 'fillRect', 'drawImage', 'fillText', 'fill', 'clip', 'arc')](pick(a >> 3, null, 'x'), 1),
    newPattern(g, a) {
      pattern = g.createPattern(pick(a, ...sources), 'repeat') ?? pattern;
    },
    newGradient(g, a, b) {
      gradient = pick(
        a,
        g.createLinearGradient(0, 0, pick(b, 30, 0), 0),
        g.createRadialGradient(9, 9, 1, pick(b, 9, 25), 9, 8),
      );
      gradient.addColorStop(0, 'navy');
    },
    async newBitmap(g) {
      sources[5].close();
      sources[5] = await createImageBitmap(g.canvas);
    },
  };

  const calls = {
    addStop: (a, b) => gradient.addColorStop((a % 10) / 10, color(b)),
    movePattern: (a) => pattern.setTransform({ e: a % 5 }),
    growPath: (a, b) => path.lineTo(place(a), place(b)),
    newPath(a) {
      path = new Path2D();
      path.arc(16, 16, 4 + (a % 20), 0, 7);
    },
    reload: (a, b) => load(pick(a, ...images), b),
  };
  for (const [name, call] of Object.entries(onContext)) {
    calls[name] = (which, ...numbers) => call(pick(which, contexts[0], ...contexts), ...numbers);
  }
  return { calls, canvases, sources, look: () => contexts.map((g) => g.canvas.height && onContext.read(g)) };
}
