import { scenarios } from '../scenarios.ts';

// Its nodes are described anew on each call, as many hooks do.
const page = `<script>
  const things = [{ id: 1, name: 'Hero', type: 'Player', x: 50, hp: 3 }, { id: 2, name: 'Boss', type: 'Enemy', x: 90, hp: 9 }];
  const actions = {
    smite: () => { things.splice(1, 1); __HARNESS__.signal('died', '2'); },
    summon: ({ name }) => { things.unshift({ id: 9 + things.length, name, type: 'Enemy', x: 0 }); },
    walk: ({ by }) => { things.find(({ name }) => name === 'Hero').x += by; },
    cheat: () => false,
    ask: ({ answer }) => new Promise((resolve) => setTimeout(resolve, 50, answer)),
    sulk: async () => null.oops,
    break: () => null.oops,
  };
  window.__GAME_DEBUG__ = {
    nodes: () => [
      ...things.map(({ x, ...rest }) => ({ ...rest, position: { x, y: 0 } })),
      { name: 'Menu', visible: false, children: [{ name: 'Title', text: 'Paused' }] },
    ],
    actions: () => Object.keys(actions),
    action: (name, args) => actions[name](args),
    axis: (name) => ({ steer: -1 })[name],
  };
</script>`;

const command = (name, args = '{}') => `{ command: { name: ${name}, args: ${args} } }`;

/** Plays the steps, then compares what each predicate reads: true, false, or null for unreadable. */
function readings(steps, expected, on = page) {
  const entries = Object.entries(expected);
  const both = entries.flatMap(([predicate]) => [predicate, `{ not: ${predicate} }`]);
  return {
    page: on,
    routine: `steps: [${steps.join(', ')}]\nexpect:\n${both.map((each) => `  - ${each}\n`).join('')}`,
    ends: 'expect',
    check(t, { result: { expectations } }) {
      const read = (index) => expectations[2 * index].ok || (expectations[2 * index + 1].ok ? false : null);
      t.deepEqual(Object.fromEntries(entries.map(([predicate], index) => [predicate, read(index)])), expected);
    },
  };
}

const property = (name, path, value) => `{ nodeProperty: { name: ${name}, path: ${path}, op: eq, value: ${value} } }`;
const moved = (fields) => `{ nodeMoved: { ${fields} } }`;

scenarios({
  'properties, and what is missing': readings(
    [command('summon', '{ name: Imp }'), command('summon', '{ name: Imp }')],
    {
      [property('hero', 'hp', 3)]: true,
      [property('2', 'position.x', 90)]: true,
      [property('Title', 'visible', true)]: false,
      [property('Hero', 'hpp', 3)]: null,
      [property('Nobody', 'hp', 3)]: null,
      [property('Imp', 'type', 'Enemy')]: null,
      "$nodes('Enemy').length === 3": true,
      "$node('Boss').hp === 9": true,
      "$node('Boss').hpp === 9": null,
      '$game.x': null,
      '{ axis: { name: steer, op: lt, value: 0 } }': true,
      '{ axis: { name: stear, op: lt, value: 0 } }': null,
    },
  ),
  'moves, their size and their direction': readings(
    [command('walk', '{ by: -10 }'), command('summon', '{ name: Imp }')],
    {
      [moved('name: Hero')]: true,
      [moved('name: Hero, axis: x, max: -10')]: true,
      [moved('name: Hero, axis: x, min: 0')]: false,
      [moved('name: Hero, min: 11')]: false,
      [moved('name: Hero, axis: z')]: null,
      [moved('name: Boss')]: false,
      [moved('name: Boss, axis: x, max: 0')]: false,
      [moved('name: Boss, max: 0.1')]: true,
      [moved('name: Imp')]: null,
    },
  ),
  'what came, what went and what happened': readings([command('summon', '{ name: Imp, n: 1 }'), command('smite')], {
    '{ nodeAppeared: Imp }': true,
    '{ nodeAppeared: Enemy }': true,
    '{ nodeAppeared: Boss }': false,
    '{ nodeGone: Hero }': true,
    '{ nodeGone: Title }': false,
    '{ nodeGone: Hreo }': null,
    '{ signal: { name: died, node: Boss } }': true,
    '{ signal: { name: died, node: Imp } }': false,
    '{ command: { name: summon, args: { name: Imp } } }': true,
    '{ command: { name: summon, args: { name: Orc } } }': false,
    '{ command: walk }': false,
    '{ text: Paused }': null,
  }),
  'text in the DOM is what a player could read': readings(
    ['{ wait: 1f }'],
    {
      '{ text: Score 10 }': true,
      '{ text: Lives 3 }': true,
      '{ text: GAME OVER }': true,
      '{ text: Ready }': true,
      '{ text: Best 8 }': true,
      '{ text: Level 2 }': true,
      '{ text: Veiled }': true,
      '{ text: Below }': true,
      '{ text: 得点 }': true,
      '{ text: { match: "/x\\\\d+/" } }': true,
      '{ text: x3 }': false,
      '{ text: 7 }': false,
      '{ text: 4 }': false,
      '{ text: Secret }': false,
      '{ text: { value: Score, selector: h1 } }': false,
      '{ text: { value: Score, selector: h6 } }': null,
    },
    `<p>Sc<b>ore</b>  <i>10</i></p><div style="display:flex"><span>Lives</span><span>3</span></div>
    <h1 style="text-transform:uppercase">game over</h1><style>h2::after { content: "Ready" }</style><h2></h2>
    <p>x30, 7.5 and -4, 高得点です</p><p hidden>Secret</p><p style="visibility:hidden">Secret</p>
    <p style="color:transparent">Secret</p><p style="position:absolute;left:-999px">Secret</p>
    <div style="height:0;overflow:hidden">Secret</div><details>Secret<summary>More</summary></details>
    <p style="position:fixed;top:100%">Secret</p><p style="margin-top:900px">Below</p>
    <style>.best { position: relative; padding-top: 20px } .best::after { content: "Best"; position: absolute; top: 0 }</style>
    <div class="best">8</div><p><b>Level</b><b style="margin-left:9px">2</b></p>
    <div style="position:fixed;top:0;right:0">Secret<div style="position:absolute;inset:0;background:red"></div></div>
    <div style="position:fixed;top:30px;right:0">Veiled<div style="position:absolute;inset:0;background:#f008"></div></div>`,
  ),
  'text is hidden by what a press goes through too, and on the back of a card': readings(
    ['{ wait: 1f }'],
    {
      '{ text: Faded }': false,
      '{ text: Hud }': false,
      '{ text: Shaded }': false,
      '{ text: Ace }': false,
      '{ text: Wiped }': false,
      '{ text: Hollow }': false,
      '{ text: King }': true,
      '{ text: Tinted }': true,
      '{ text: Vignette }': true,
      'getComputedStyle(hud).pointerEvents === "none"': true,
    },
    `<style>div { position: relative } i { position: absolute; inset: 0 } p { margin: 0; backface-visibility: hidden }</style>
    <div>Faded<i style="background:oklch(0.2 0 0);pointer-events:none"></i></div>
    <div><b id="hud" style="pointer-events:none">Hud</b><i style="background:black"></i></div>
    <div>Shaded<i style="background:linear-gradient(red, blue)"></i></div>
    <div style="transform-style:preserve-3d;transform:rotateY(180deg)">
      <p><b>Ace</b></p><p style="transform:rotateY(180deg);pointer-events:none">King</p></div>
    <div style="clip-path:circle(0)">Wiped</div><div style="-webkit-text-fill-color:transparent">Hollow</div>
    <div>Tinted<i style="background:red;mix-blend-mode:multiply;pointer-events:none"></i></div>
    <div>Vignette<i style="background:radial-gradient(transparent, black);pointer-events:none"></i></div>`,
  ),
  'an unknown command fails, and lists the known': {
    page,
    routine: 'steps: [{ command: smit }]\nuntil: { frames: 5 }\n',
    ends: 'step',
    says: /no command "smit": it has smite, summon/,
  },
  'a command that throws is an error of the game': {
    page,
    routine: 'steps: [{ command: break }]\nuntil: { frames: 5 }\n',
    ends: 'game-error',
    says: /oops/,
  },
  'a hook that is not ready hides no menu, and proves nothing gone': {
    page: `<button onclick="world = world ? null : [{ name: 'Boss' }]">Play</button>
      <script>let world; __GAME_DEBUG__ = { nodes: () => world.slice() };</script>`,
    routine: 'steps: [{ tap: Play }, { tap: Play }]\nuntil: { nodeGone: Boss }\n',
    ends: 'timeout',
    says: /reading 'slice'/,
  },
  'a hook that has been deleted says nothing of its nodes': readings(['{ eval: delete window.__GAME_DEBUG__ }'], {
    '{ nodeGone: Boss }': null,
    '{ nodeAppeared: Enemy }': null,
    '"$nodes(\'Enemy\').length === 0"': null,
  }),
  'nor does one that gives no list': readings(['{ eval: "__GAME_DEBUG__.nodes = () => {}" }'], {
    '{ nodeGone: Boss }': null,
  }),
  'one that gives an empty list does': readings(['{ eval: "__GAME_DEBUG__ = { nodes: () => [] }" }'], {
    '{ nodeGone: Boss }': true,
    '{ nodeAppeared: Enemy }': false,
    '"$nodes(\'Enemy\').length === 0"': true,
  }),
  'a refused command fails': {
    page,
    routine: 'steps: [{ command: cheat }]\nuntil: { frames: 5 }\n',
    ends: 'step',
    says: /refused/,
  },
  'a command that is refused later fails': {
    page,
    routine: `steps: [${command('ask', '{ answer: false }')}]\nuntil: { frames: 9 }\n`,
    ends: 'step',
    says: /refused/,
  },
  'a command that is taken later counts': {
    page,
    routine: `steps: [${command('ask', '{ answer: true }')}]\nuntil: { command: ask }\n`,
  },
  'a command that rejects is an error of the game': {
    page,
    routine: 'steps: [{ command: sulk }]\nuntil: { frames: 5 }\n',
    ends: 'game-error',
    says: /oops/,
  },
  'a renamed node makes a routine stale': {
    page,
    routine: 'uses: [Bos]\nuntil: { frames: 5 }\n',
    ends: 'routine_stale',
    says: /Boss/,
  },
  'each case names its own node': {
    page,
    routine: `params: { who: string }
cases: [{ who: Hero }]
uses: ["{who}"]
steps: [{ run: { routine: stroll, args: { by: 4 } } }]
expect: { nodeMoved: { name: "{who}", min: 4 } }
`,
    files: { 'routines/stroll.yaml': `params: { by: number }\nsteps: [${command('walk', '{ by: "{by}" }')}]\n` },
  },
  "a node's name can be watched": {
    page,
    routine: `watch: [Hero]\nsteps: [${command('walk', '{ by: 5 }')}]\nexpect: { nodeMoved: Hero }\n`,
    check: (t, { result }) => t.like(result.watch.Hero, { first: { x: 50 }, last: { x: 55 }, changes: 1 }),
  },
  'render_game_to_text() is the state': {
    page: '<script>window.render_game_to_text = () => JSON.stringify({ level: 2 })</script>',
    routine: 'expect: $state.level === 2\n',
  },
  "a user's own probe gives nodes, and is part of the revision": {
    page: `<canvas id="c"></canvas><script>
      const actors = [{ tag: 'Crate', x: 40, y: 60 }];
      c.onclick = (event) => event.offsetX === 40 && actors.pop();
    </script>`,
    files: {
      'probe.ts': `import type { ProbeFactory } from 'game-harness';
        declare const actors: { tag: string; x: number; y: number }[];
        const probe: ProbeFactory<(typeof actors)[number]> = () => ({
          engine: 'mine',
          roots: () => (typeof actors === 'undefined' ? [] : actors),
          name: (actor) => actor.tag,
          bounds: ({ x, y }) => ({ x: x - 5, y: y - 5, width: 10, height: 10 }),
        });
        export default probe;`,
    },
    routine: 'probes: [../probe.ts]\nsteps: [{ tap: Crate }]\nuntil: { nodeGone: Crate }\n',
    check: (t, { revision }) => t.regex(revision['probe.ts'], /^[\da-f]{64}$/),
  },
  'a probe that is not one is refused by name': {
    page: '<p>Hi</p>',
    files: { 'wrong.ts': 'export default () => ({ engine: "mine" });' },
    routine: 'probes: [../wrong.ts]\nexpect: { text: Hi }\n',
    ends: 'invalid_routine',
    says: /wrong\.ts.*roots/,
  },
});
