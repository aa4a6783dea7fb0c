// Ticking and the explosion. Nothing is downloaded: the noises are made here.

let context;

function play(seconds, volume, makeSource) {
  // Browsers allow sound only once someone has pressed something.
  if (!navigator.userActivation?.hasBeenActive && navigator.userActivation) return;
  context ??= new AudioContext();
  const gain = new GainNode(context, { gain: volume });
  gain.gain.exponentialRampToValueAtTime(0.001, context.currentTime + seconds);
  const [source, output] = makeSource();
  output.connect(gain).connect(context.destination);
  source.start();
  source.stop(context.currentTime + seconds);
}

export function tick(high) {
  play(0.07, 0.25, () => {
    const tone = new OscillatorNode(context, { type: "triangle", frequency: high ? 1100 : 800 });
    return [tone, tone];
  });
}

export function boom() {
  play(1.3, 0.9, () => {
    const buffer = new AudioBuffer({ length: context.sampleRate * 2, sampleRate: context.sampleRate });
    buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
    const noise = new AudioBufferSourceNode(context, { buffer });
    return [noise, noise.connect(new BiquadFilterNode(context, { type: "lowpass", frequency: 380 }))];
  });
}
