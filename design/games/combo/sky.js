// The backdrop: dusk over mountains. It never changes, so it is painted once.
{
  const [WIDTH, HEIGHT] = [1280, 720];
  const sky = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const pen = sky.getContext('2d');

  /** From 0 to 1, and always the same for one `n`: the backdrop takes nothing from the game's random numbers. */
  const scatter = (n) => Math.abs(Math.sin(n * 127.1) * 43758.5453) % 1;

  // Flat bands in place of gradients, whose dithering would make every screenshot several times the size.
  const paintDusk = (colors, height) => {
    for (let y = 0; y < HEIGHT; y += 4) {
      const place = Math.min(y / height, 0.999) * (colors.length - 1);
      const index = Math.floor(place);
      pen.fillStyle = `color-mix(in srgb, ${colors[index]}, ${colors[index + 1]} ${(place - index) * 100}%)`;
      pen.fillRect(0, y, WIDTH, 4);
    }
  };

  const paintSun = () => {
    for (const [radius, color] of [
      [330, '#ffb38a10'],
      [250, '#ffb38a18'],
      [180, '#ffc08f28'],
      [120, '#ffdca8'],
    ]) {
      pen.fillStyle = color;
      pen.beginPath();
      pen.arc(WIDTH / 2, 690, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  };

  const paintStars = () => {
    for (let n = 1; n <= 260; n++) {
      const height = scatter(n + 0.3);
      pen.fillStyle = `rgb(255 255 255 / ${(1 - height) * (0.25 + 0.75 * scatter(n + 0.6))})`;
      pen.beginPath();
      pen.arc(scatter(n) * WIDTH, height * 560, 0.6 + 1.3 * scatter(n + 0.9) ** 3, 0, 2 * Math.PI);
      pen.fill();
    }
  };

  const paintRidge = (base, height, step, color) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(0, HEIGHT);
    for (let x = 0; x < WIDTH + step; x += step) {
      const valley = 0.35 + 0.65 * Math.abs(x / (WIDTH / 2) - 1);
      const peak = (x / step) % 2 === 0 ? 0.55 : 0;
      pen.lineTo(x, base - height * valley * (peak + 0.45 * scatter(x + base)));
    }
    pen.lineTo(WIDTH, HEIGHT);
    pen.fill();
  };

  const paintPines = () => {
    pen.fillStyle = '#070a1f';
    for (let n = 0; n <= 80; n++) {
      const x = n * 16 + 10 * scatter(n + 7);
      const height = 16 + 90 * Math.abs(n / 40 - 1) ** 2 * (0.4 + 0.6 * scatter(n + 3));
      pen.beginPath();
      pen.moveTo(x - 6 - height / 6, HEIGHT);
      pen.lineTo(x, HEIGHT - height);
      pen.lineTo(x + 6 + height / 6, HEIGHT);
      pen.fill();
    }
  };

  paintDusk(['#070a1f', '#111a47', '#2c2470', '#73338a', '#f0737f'], 660);
  paintStars();
  paintSun();
  paintRidge(650, 170, 80, '#7a3d86');
  paintRidge(690, 150, 110, '#3d2364');
  paintRidge(725, 110, 150, '#171540');
  paintPines();
  window.sky = sky;
}
