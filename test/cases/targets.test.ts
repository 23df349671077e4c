import { scenarios } from '../scenarios.ts';

/** Each click adds what it landed on to `hits`. */
const clicks = `<script>window.hits = []; addEventListener('click', (event) => hits.push(event.composedPath()[0].id));</script>`;
const tapped = (targets, ids) =>
  `steps: [${targets.map((target) => `{ tap: ${target} }`).join(', ')}]\nexpect: hits.join() === "${ids}"\n`;
const refused = (page, target, says) => ({
  page,
  routine: `steps: [{ tap: ${target} }]\nexpect: { frames: 0 }\n`,
  ends: 'step',
  says,
});

const sign = (style) => `<canvas id="c" width="200" height="100" style="${style}"></canvas><script>
  const g = c.getContext('2d');
  g.font = '16px sans-serif';
  g.strokeText('Start', 150, 80);
  g.fillText('Start', 151, 81);
  c.onclick = ({ offsetX, offsetY }) => { top.spot = [offsetX / c.clientWidth * 200, offsetY / c.clientHeight * 100]; };
</script>`;
const onSign = 'steps: [{ tap: Start }]\nexpect: Math.abs(spot[0] - 167) < 8 && Math.abs(spot[1] - 75) < 6\n';

scenarios({
  'an id beats a name, a name beats text, and whole text beats a part': {
    page: `${clicks}<p id="a">How to Play</p><button id="b">PLAY</button><button id="c">go</button><button id="go">x</button>
      <button id="d">Shop</button><button id="e" aria-label="shop">y</button><button id="f">▶ Next level</button>`,
    routine: tapped(['Play', 'go', 'Shop', 'next level'], 'b,go,e,f'),
  },
  'an index counts visible matches, and a selector names elements': {
    page: `${clicks}<button hidden>Buy</button><button id="a">Buy</button><button id="b" class="last">Buy</button>`,
    routine: tapped(['{ target: Buy, index: 1 }', '{ selector: button, index: 0 }', '{ selector: .last }'], 'b,a,b'),
  },
  'an element is scrolled to, in the page and in a list': {
    page: `${clicks}<div style="height:60px;overflow:auto"><div style="height:400px"></div><button id="a">Deep</button></div>
      <button id="b" style="margin-top:900px">Far</button>`,
    routine: tapped(['Deep', 'Far'], 'a,b'),
  },
  'a half-covered element is pressed where it shows': {
    page: `${clicks}<button id="a" style="width:200px">Go</button><div style="position:fixed;inset:0 auto 0 0;width:140px"></div>`,
    routine: tapped(['a'], 'a'),
  },
  'shadow roots are seen into, closed ones too': {
    page: `<div id="host"></div><script>
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '<button id="inner">Open</button>';
      root.firstChild.onclick = ({ target }) => { target.textContent += '!'; };
    </script>`,
    routine: 'steps: [{ tap: Open }, { tap: inner }, { tap: { selector: button } }]\nexpect: { text: Open!!! }\n',
  },
  'canvas text is found through borders, scaling and rotation': {
    page: sign('width:280px;border:9px solid;margin:70px;transform:rotate(90deg) scale(0.9)'),
    routine: onSign,
  },
  'a game in a scaled iframe is found, with its hook': {
    page: '<iframe src="inner.html" style="margin:40px;border:7px solid;transform:scale(1.2)"></iframe>',
    files: {
      'inner.html': `${sign('')}<div><template shadowrootmode="open"><button id="quit" onclick="__HARNESS__.signal('quit')">Quit</button></template></div>
        <script>__GAME_DEBUG__ = { snapshot: () => ({ level: 4 }), nodes: () => [{ name: 'Hero' }] };</script>`,
    },
    routine: `uses: [Hero, quit]
steps: [{ tap: Quit }, { tap: { x: 20, y: 30 } }, { assert: "Math.hypot(spot[0] - 20, spot[1] - 30) < 2" }, { tap: Start }]
expect: [spot.at(0) > 150, $state.level === 4, { signal: quit }]
`,
  },
  "a hook's node is pressed at its bounds, or else at its position": {
    page: `${sign('width:400px')}<script>__GAME_DEBUG__ = { nodes: () => [
      { name: 'Box', position: { x: 900, y: 900 }, bounds: { x: 10, y: 10, width: 20, height: 40 } },
      { name: 'Dot', position: { x: 70, y: 20 } },
      { name: 'Label', text: 'Start', bounds: { x: 148, y: 66, width: 40, height: 18 } },
    ] };</script>`,
    routine: `steps:
  - tap: Box
  - assert: spot.join() === '20,30'
  - tap: Dot
  - assert: spot.join() === '70,20'
  - tap: Start
expect: spot[0] === 168
`,
  },
  'a miss lists near names': refused('<button>Options</button>', 'Optoins', /did you mean "Options"/),
  'two matches are refused': refused('<button>Buy</button><button>Buy</button>', 'Buy', /2 matches.*index/),
  'a hidden node is refused, and not mistaken for a sentence about it': refused(
    '<p>Press play soon</p><div style="opacity:0"><button id="play">x</button></div>',
    'play',
    /button#play is hidden/,
  ),
  'what a player cannot scroll to is off screen': refused(
    '<div style="height:50px;overflow:hidden"><button id="far" style="margin-top:200px">x</button></div>',
    'far',
    /button#far is off screen/,
  ),
  'a covered element is refused, and the cover is named': refused(
    '<button>Play</button><dialog id="ad">Hi</dialog><script>ad.showModal()</script>',
    'Play',
    /covered by dialog#ad/,
  ),
  'a disabled button is waited for, and can be hovered over or pressed by a point meanwhile': {
    page: `${clicks}<button id="a" disabled style="width:99px;height:99px"><b>Buy</b></button>
      <fieldset disabled><legend><button id="b">Open</button></legend></fieldset>
      <script>setTimeout(() => { a.disabled = false; }, 500);</script>`,
    routine: `steps: [{ hover: a }, { tap: { x: 9, y: 9 } }, { tap: Open }, { assert: a.disabled }, { tap: a }]
expect: hits.length === 2`,
  },
  'a disabled button is refused': refused('<button id="a" disabled><b>Buy</b></button>', 'Buy', /button#a is disabled/),
  'so is one that lets presses through': refused(
    '<button disabled style="pointer-events:none">Buy</button>',
    'Buy',
    /button is disabled/,
  ),
  'so is one that fills the target, in a disabled fieldset': refused(
    '<fieldset disabled><div id="slot" style="display:grid"><button>Buy</button></div></fieldset>',
    'slot',
    /button is disabled/,
  ),
  'so is the label of a disabled control': refused(
    '<input id="a" type="checkbox" disabled><label for="a">Music</label>',
    'Music',
    /input#a is disabled/,
  ),
  'so is a button in an overlay that lets presses through': refused(
    '<canvas></canvas><div style="position:fixed;inset:0;pointer-events:none"><button><b>Buy</b></button></div>',
    'Buy',
    /button has pointer-events: none/,
  ),
  'so is what is inert': refused('<nav inert><button>Buy</button></nav>', 'Buy', /nav is inert/),
  'an element covers a canvas': refused(
    `${sign('')}<div class="veil" style="position:fixed;inset:0"></div>`,
    'Start',
    /text "Start" is covered by div.veil/,
  ),
  'a world needs an engine': refused(sign(''), '{ x: 1, y: 1, space: world }', /needs an engine/),
  'a computed point must be a number': refused(sign(''), '{ x: { js: "0 / 0" }, y: 1 }', /is NaN/),
});
