// Ticking, the explosion and the key word. Nothing is downloaded: the noises are made here.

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

// Some browsers list their voices only after being asked once.
window.speechSynthesis?.getVoices();

// An online voice would send the words away.
const localVoice = () => window.speechSynthesis?.getVoices().find((one) => one.localService && one.lang.startsWith("fr"));

export const hasAVoice = () => Boolean(localVoice());

export const hush = () => window.speechSynthesis?.cancel();

/** False when the device has no French voice of its own. `saying` hears of each text as it starts, then of -1. */
export function speakInTurn(texts, saying) {
  const voice = localVoice();
  if (!voice) return false;
  hush();
  texts.forEach((text, at) => {
    const events = { onstart: () => saying(at), onend: () => saying(-1), onerror: () => saying(-1) };
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.8, ...events }));
  });
  return true;
}

export const speak = (text) => speakInTurn([text], () => {});
