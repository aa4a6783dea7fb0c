// The device's own French voice. An online voice would send the words away.

// Some browsers list their voices only after being asked once.
window.speechSynthesis?.getVoices();

// A Mac lists these first. They are made to amuse, and are hard to understand.
const NOVELTIES = /eloquence|^(Eddy|Flo|Grandma|Grandpa|Grand-mère|Grand-père|Jacques|Reed|Rocko|Sandy|Shelley)\b/i;

/** @param {SpeechSynthesisVoice} voice */
const isPlain = ({ name, voiceURI }) => !NOVELTIES.test(name) && !NOVELTIES.test(voiceURI);

/** That of France if there is one: a Mac lists Canada's first. */
function localVoice() {
  const french = window.speechSynthesis?.getVoices().filter((one) => one.localService && one.lang.startsWith("fr")) ?? [];
  const plain = french.filter(isPlain);
  return plain.find((one) => /^fr[-_]FR/i.test(one.lang)) ?? plain[0];
}

export const hasAVoice = () => Boolean(localVoice());

export const hush = () => window.speechSynthesis?.cancel();

/**
 * False when the device has no French voice of its own.
 * @param {string} text
 * @param {(event: Event) => void} ended
 */
export function speak(text, ended) {
  const voice = localVoice();
  if (!voice) return false;
  hush();
  const settings = { voice, lang: voice.lang, rate: 0.8, onend: ended, onerror: ended };
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), settings));
  return true;
}
