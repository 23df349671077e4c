// What the drawing-heavy games share. Each fills the window, and counts its frames in `state.frame`.

export const [WIDTH, HEIGHT] = [innerWidth, innerHeight];

export function canvasOf(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d'));
  return canvas;
}

export const ball = (hue = 30) =>
  canvasOf(48, 48, (g) => {
    g.fillStyle = `hsl(${hue} 90% 55%)`;
    g.arc(24, 24, 22, 0, 7);
    g.fill();
    g.clearRect(20, 4, 8, 20);
  });

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A place that keeps moving over the window. */
export const wander = (index, frame) => ({
  x: WIDTH * (0.5 + 0.48 * Math.sin(index * 1.7 + frame / 90)),
  y: HEIGHT * (0.5 + 0.48 * Math.cos(index * 2.3 + frame / 70)),
});

export const state = { frame: 0 };
window.state = state;
