// A few notes from oscillators. They play only in answer to input or during a round, when a browser allows sound.
{
  let audio;

  /** Notes one after another, in semitones from A4. */
  const play = (semitones, type, seconds) => {
    audio ??= new AudioContext();
    if (audio.state === 'suspended') audio.resume();
    for (const [index, semitone] of semitones.entries()) {
      const at = audio.currentTime + index * 0.07;
      const tone = new OscillatorNode(audio, { type, frequency: 440 * 2 ** (semitone / 12) });
      const volume = new GainNode(audio, { gain: 0.15 });
      volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + seconds);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + seconds);
    }
  };

  const PENTATONIC = [3, 5, 7, 10, 12];

  window.sound = {
    start: () => play([-2, 3, 7, 10], 'triangle', 0.25),
    hit: (multiplier) => play([PENTATONIC[multiplier - 1], PENTATONIC[multiplier - 1] + 7], 'sine', 0.3),
    miss: () => play([-14, -19], 'triangle', 0.35),
    over: () => play([10, 7, 3, -2], 'triangle', 0.5),
  };
}
