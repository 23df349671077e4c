import { loop, onKey, tone } from '../pages.ts';
import { scenarios } from '../scenarios.ts';

const files = { 'coin.wav': tone(0.5) };
const beep =
  'const beep = audio.createOscillator(), volume = audio.createGain(); beep.connect(volume).connect(audio.destination);';
const playing = (code, setUp = '') =>
  onKey(`await audio.resume(); ${code}`, `const audio = new AudioContext(); ${setUp}`);
const hears = 'steps: [{ key: a }, { wait: 1s }]\nexpect: { kind: sound }';

scenarios({
  'sound is locked until a gesture': {
    page: loop(`const audio = new AudioContext(); audio.resume(); ${beep} beep.start();`),
    routine:
      'steps: [{ wait: 1s }]\nexpect: [audio.state === "suspended", audio.currentTime === 0, { not: { kind: sound } }]',
  },
  'a decoded file plays and ends on game time, under its name': {
    page: playing(`const source = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(await (await fetch('coin.wav')).arrayBuffer()), playbackRate: 2 });
      source.connect(audio.destination); source.onended = () => (state.end = [since(), audio.currentTime.toFixed(2)].join(' ')); source.start(0.11);`),
    files,
    routine:
      'steps: [{ keyDown: a }]\nuntil: state.end\nexpect: [state.end === "21 0.36", { sound: coin.wav }, { not: { sound: jump } }]',
  },
  'a percent sign in the name of a sound is no error': {
    page: onKey('new Audio("100%.wav").play();'),
    files: { '100%.wav': tone(0.5) },
    routine: 'steps: [{ key: a }]\nuntil: { sound: 100%.wav }',
  },
  'a suspended context keeps its time': {
    page: playing('setTimeout(() => audio.suspend(), 100);'),
    routine: 'steps: [{ key: a }, { wait: 1s }]\nexpect: audio.currentTime.toFixed(3) === "0.100"',
  },
  'a ramp moves on game time': {
    page: playing('volume.gain.setValueAtTime(0, 0).linearRampToValueAtTime(1, 1); beep.start();', beep),
    routine:
      'steps: [{ keyDown: a }, { wait: 30f }]\nexpect: [volume.gain.value.toFixed(2) === "0.50", { sound: 440 Hz }]',
  },
  'a muted sound is not heard': {
    page: playing('volume.gain.setValueAtTime(0, audio.currentTime); beep.start();', beep),
    routine: hears,
    ends: 'expect',
  },
  'a sound whose volume is driven by a signal is heard': {
    page: playing(
      'volume.gain.value = 0; const envelope = audio.createConstantSource(); envelope.connect(volume.gain); envelope.start(); beep.start();',
      beep,
    ),
    routine: hears,
  },
  'a disconnected sound is not heard': {
    page: playing('volume.disconnect(); beep.start();', beep),
    routine: hears,
    ends: 'expect',
  },
  'an empty buffer is not heard': {
    page: playing(
      'const source = new AudioBufferSourceNode(audio, { buffer: audio.createBuffer(1, 99, 22050) }); source.connect(audio.destination); source.start();',
    ),
    routine: hears,
    ends: 'expect',
  },
  'starting twice throws, as it does for real': {
    page: playing('beep.start(); beep.start();', beep),
    routine: hears,
    ends: 'game-error',
    says: /more than once/,
  },
  'a script processor mixes on game time, and is heard once it is not silent': {
    page: playing(`const mixer = audio.createScriptProcessor(1024, 0, 1); state.buffers = 0; mixer.connect(audio.destination);
      mixer.onaudioprocess = ({ outputBuffer }) => outputBuffer.getChannelData(0).fill(++state.buffers > 21 ? 0.5 : 0);`),
    routine:
      'maxFrames: 60\nsteps: [{ keyDown: a }, { wait: 30f }, { assert: { not: { kind: sound } } }, { wait: 30f }]\nexpect: [state.buffers === 43, { sound: mixed }]',
  },
  'a worklet is named, and stalls nothing': {
    page: playing(
      "await audio.audioWorklet.addModule('hum.js'); new AudioWorkletNode(audio, 'hum').connect(audio.destination); await import('./hum.js').catch(() => {}); state.at = since();",
    ),
    files: { 'hum.js': "registerProcessor('hum', class extends AudioWorkletProcessor { process() {} });" },
    routine: 'steps: [{ key: a }]\nexpect: state.at === 0',
    check(t, { result }) {
      t.regex(result.warnings.join(), /AudioWorklet "hum"/);
      t.deepEqual(result.determinism.leaks, []);
    },
  },
  'a video and its frames are a leak, and are waited for': {
    page: onKey(
      `const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() }); document.body.append(video);
      setInterval(() => canvas.getContext('2d').fillRect(0, 0, 9, 9), 20); video.requestVideoFrameCallback(() => (state.shown = true)); video.play();`,
    ),
    routine: 'maxFrames: 6000\nsteps: [{ keyDown: a }]\nuntil: state.shown',
    says: /not exact: video/,
  },
  'an audio element plays and ends on game time': {
    page: onKey(
      'await coin.play(); coin.onended = () => (state.end = since());',
      'const coin = new Audio("coin.wav"); coin.oncanplaythrough = () => (state.loadedAt = state.frames); coin.play().catch((error) => (state.refused = error.name));',
    ),
    routine:
      'steps: [{ keyDown: a }, { wait: 15f }, { assert: coin.currentTime.toFixed(2) === "0.25" && !coin.paused }]\nuntil: state.end\nexpect: [state.end === 29, coin.ended, state.loadedAt === 0, state.refused === "NotAllowedError", { sound: coin }]',
    check: (t, run) => t.true(run.result.determinism.exact),
  },
  'an element in the page loops': {
    page: `<audio id="music" loop><source src="coin.wav"></audio>${onKey('music.play();')}`,
    routine:
      'steps: [{ keyDown: a }, { wait: 45f }]\nexpect: [music.currentTime.toFixed(2) === "0.25", "!music.ended"]',
  },
  'a muted element is not heard': {
    page: onKey('const coin = new Audio("coin.wav"); coin.muted = true; coin.play();'),
    routine: hears,
    ends: 'expect',
  },
  'a missing sound file fails the run': {
    page: loop('new Audio("gone.wav");'),
    routine: hears,
    ends: 'game-error',
    says: /gone\.wav/,
  },
  'sounds are heard under the real clock too': {
    page: playing('beep.start();', beep),
    routine: 'clock: real\nmaxFrames: 600\nsteps: [{ key: a }]\nuntil: { kind: sound }',
  },
});
