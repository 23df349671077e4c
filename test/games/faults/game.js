// A small scene that can be drawn wrongly in ten ways. `fault` names one; it takes effect when storage has `planted`.
window.fault = '';
const has = (name) => localStorage.planted !== undefined && window.fault === name;
const pen = document.getElementById('screen').getContext('2d');
const stars = Array.from({ length: 30 }, () => [Math.random() * 240, Math.random() * 100]);
let frame = 0;

const ship = new OffscreenCanvas(4, 4);
box(ship.getContext('2d'), '#e8e8f0', 0, 0, 4, 4);
box(ship.getContext('2d'), '#3080ff', 0, 1, 1, 1);

function box(context, colour, ...rect) {
  context.fillStyle = colour;
  context.fillRect(...rect);
}

function disc(colour, x, y, radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function drawShip() {
  pen.save();
  pen.translate(has('shift') ? 41 : 40, 108);
  pen.scale(has('mirror') ? -1 : 1, 1);
  pen.imageSmoothingEnabled = has('smoothing');
  pen.drawImage(ship, -8, -8, 16, 16);
  pen.restore();
}

function draw() {
  frame++;
  box(pen, '#141a33', 0, 0, 240, 160);
  for (const [x, y] of stars) box(pen, '#ffffff', x, y, 1, 1);
  box(pen, has('shade') ? '#2e7d33' : '#2e7d32', 0, 130, 240, 30);
  disc('#f5e6a8', has('subpixel') ? 200.25 : 200, 30, 14);
  const layers = [() => box(pen, '#c0392b', 150, 110, 20, 20), () => box(pen, '#8e44ad', 168, 116, 14, 14)];
  for (const layer of has('order') ? layers.reverse() : layers) layer();
  drawShip();
  if (!has('bullet')) box(pen, '#ffe14d', 90, 106, 3, 3);
  box(pen, '#ff9f43', 20 + ((has('late') ? frame - 1 : frame) % 180), 70, 6, 6);
  box(pen, has('opacity') ? '#ffffff7c' : '#ffffff80', 100, 20, 40, 12);
  pen.font = '12px monospace';
  pen.fillText(has('digit') ? 'SCORE 180' : 'SCORE 130', 6, 14);
  requestAnimationFrame(draw);
}
requestAnimationFrame(draw);
