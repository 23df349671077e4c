// Draws one frame of the game. It changes nothing.
{
  const [GOLD, ROSE, ICE, MIST, NIGHT] = ['#ffd866', '#ff6b8b', '#7fe3ff', '#c3c6f2', '#2a1848'];
  const TURN = 2 * Math.PI;
  const easeOut = (t) => 1 - (1 - Math.min(t, 1)) ** 3;
  let pen;

  const label = (text, x, y, size, color, align = 'center') => {
    pen.font = `700 ${size}px system-ui, sans-serif`;
    Object.assign(pen, { fillStyle: color, textAlign: align, textBaseline: 'middle' });
    pen.fillText(text, x, y);
  };

  const disc = (x, y, radius, style) => {
    pen.fillStyle = style;
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
    pen.fill();
  };

  const ring = (x, y, radius, fraction, color) => {
    Object.assign(pen, { strokeStyle: color, lineWidth: 5, lineCap: 'round' });
    pen.beginPath();
    pen.arc(x, y, radius, -TURN / 4, TURN * (fraction - 1 / 4));
    pen.stroke();
  };

  const pill = (x, y, width, height, style) => {
    pen.fillStyle = style;
    pen.beginPath();
    pen.roundRect(x, y, width, height, height / 2);
    pen.fill();
  };

  const gilding = (top, bottom) => {
    const gradient = pen.createLinearGradient(0, top, 0, bottom);
    gradient.addColorStop(0, '#fff3b8');
    gradient.addColorStop(1, '#ffab3d');
    return gradient;
  };

  const glowingStar = (x, y, radius, tilt) => {
    const glow = pen.createRadialGradient(x, y, 0, x, y, radius * 2.6);
    glow.addColorStop(0, '#ffd86690');
    glow.addColorStop(0.4, '#ffb05c28');
    glow.addColorStop(1, '#ffb05c00');
    disc(x, y, radius * 2.6, glow);
    const gold = gilding(y - radius, y + radius);
    Object.assign(pen, { fillStyle: gold, strokeStyle: gold, lineWidth: radius / 4, lineJoin: 'round' });
    pen.beginPath();
    for (let corner = 0; corner < 10; corner++) {
      const [angle, reach] = [tilt + (corner * TURN) / 10, corner % 2 ? radius * 0.5 : radius];
      pen.lineTo(x + Math.sin(angle) * reach, y - Math.cos(angle) * reach);
    }
    pen.closePath();
    pen.fill();
    pen.stroke();
  };

  const heart = (x, y, color) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(x, y + 16);
    pen.bezierCurveTo(x - 32, y - 6, x - 10, y - 26, x, y - 8);
    pen.bezierCurveTo(x + 10, y - 26, x + 32, y - 6, x, y + 16);
    pen.fill();
  };

  const drawStar = ({ x, y, radius, key, ageMs, lifeMs }) => {
    const left = 1 - ageMs / lifeMs;
    glowingStar(x, y, radius * (0.55 + 0.25 * easeOut(ageMs / 200)), 0.14 * Math.sin(ageMs / 260));
    ring(x, y, radius + 12, left, left > 0.3 ? '#fff3b8b0' : ROSE);
    label(key, x, y + 2, 26, NIGHT);
  };

  const drawEffects = ({ sparks, popups }) => {
    for (const { x, y, angle, reach, color, ageMs, lifeMs } of sparks) {
      const age = ageMs / lifeMs;
      const distance = reach * easeOut(age);
      disc(x + Math.cos(angle) * distance, y + Math.sin(angle) * distance + 40 * age ** 2, 5 * (1 - age), color);
    }
    for (const { x, y, text, ageMs, lifeMs } of popups) {
      pen.globalAlpha = 1 - (ageMs / lifeMs) ** 2;
      label(text, x, y - 50 * easeOut(ageMs / lifeMs), 40, '#ffffff');
    }
    pen.globalAlpha = 1;
  };

  const drawHud = ({ score, lives, multiplier, comboMs, fullComboMs, timeMs, roundMs }) => {
    label('POINTS', 48, 42, 15, MIST, 'left');
    label(score, 48, 80, 48, '#ffffff', 'left');
    disc(640, 78, 48, '#ffffff12');
    if (comboMs > 0) ring(640, 78, 48, comboMs / fullComboMs, GOLD);
    label(`x${multiplier}`, 640, 80, 30 + 3 * multiplier, multiplier > 1 ? GOLD : MIST);
    for (let life = 0; life < 3; life++) heart(1118 + 48 * life, 52, life < lives ? ROSE : '#ffffff20');
    pill(1100, 88, 132, 8, '#ffffff20');
    pill(1100, 88, 8 + (124 * timeMs) / roundMs, 8, timeMs > 5000 ? ICE : ROSE);
    label(`${Math.ceil(timeMs / 1000)}s`, 1086, 93, 18, MIST, 'right');
  };

  const drawMenu = ({ phase, score, best, clock, button: { x, y, width, height } }) => {
    const isOver = phase === 'over';
    glowingStar(640, 135 + 6 * Math.sin(clock / 600), 44, 0.1 * Math.sin(clock / 900));
    label(isOver ? 'Game over' : 'COMBO', 640, 265, 104, gilding(215, 315));
    label(isOver ? `${score} points · best ${best}` : 'Catch each one before it fades', 640, 345, 24, MIST);
    pill(x - 8, y - 8, width + 16, height + 16, '#ffd86626');
    pill(x, y, width, height, gilding(y, y + height));
    label('Play', x + width / 2, y + height / 2 + 1, 34, NIGHT);
    label('Tap it, or press its letter. Enter begins.', 640, 520, 17, '#ffffffc8');
  };

  window.draw = (context, game) => {
    pen = context;
    pen.clearRect(0, 0, sky.width, sky.height);
    pen.drawImage(sky, 0, 0);
    drawEffects(game);
    if (game.star) {
      drawStar(game.star);
      drawHud(game);
    } else {
      drawMenu(game);
    }
    if (game.paused) label('Paused', 640, 600, 44, '#ffffff');
  };
}
