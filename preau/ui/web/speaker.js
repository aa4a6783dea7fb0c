// Says what engine/voice/sources.py chose: a recording or a clip, or else the text with the device's voice.
// Sounds are fetched and decoded ahead, since an audio element takes too long to start on a tablet.
import { hasAVoice, hush, speak } from "./voice.js";

/** @typedef {{ text: string, recording: string, choice: number | null }} Speech */

const GAP_MS = 450;
// After a text that ends in "…", and so leads into the next.
const SHORT_GAP_MS = 20;
const SOUNDS_KEPT = 100;
const RATE = 24_000;

/** @type {Map<string, Promise<AudioBuffer | null>>} */
const sounds = new Map();
/** @type {AudioContext | undefined} */
let context;
/** Ends what is being said. */
let stop = () => {};

// Safari lets a page make a sound only if it got ready to during a touch.
export function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}
for (const name of ["pointerdown", "touchend", "keydown"]) addEventListener(name, wake, true);

/** Null if it cannot be had. @param {string} address */
function decoded(address) {
  const fetched = async () => new OfflineAudioContext(1, 1, RATE).decodeAudioData(await (await fetch(address)).arrayBuffer());
  const giveUp = () => (forget(address), null);
  const sound = sounds.get(address) ?? fetched().catch(giveUp);
  sounds.delete(address);
  sounds.set(address, sound);
  if (sounds.size > SOUNDS_KEPT) sounds.delete([...sounds.keys()][0]);
  return sound;
}

/** @param {Speech[]} speech */
export function prepare(speech) {
  for (const { recording } of speech) if (recording) decoded(recording);
}

export function silence() {
  stop();
  hush();
}

/** @param {Speech[]} speech */
export const canSay = (speech) => speech.every(({ recording }) => recording) || hasAVoice();

/**
 * @param {Speech[]} speech
 * @param {(choice: number | null) => void} naming
 */
async function sayInTurn(speech, naming) {
  let isStopped = false;
  /** @type {AudioBufferSourceNode | undefined} */
  let source;
  stop = () => {
    if (!isStopped) naming(null);
    isStopped = true;
    source?.stop();
  };
  for (const [at, { text, recording, choice }] of speech.entries()) {
    const buffer = recording ? await decoded(recording) : null;
    if (isStopped) return;
    naming(choice);
    await new Promise((ended) => {
      if (buffer) {
        const output = wake();
        source = Object.assign(new AudioBufferSourceNode(output, { buffer }), { onended: ended });
        source.connect(output.destination);
        source.start();
      } else if (!text || !speak(text, ended)) ended(null);
    });
    if (isStopped) return;
    naming(null);
    if (at === speech.length - 1) return;
    await new Promise((ended) => setTimeout(ended, text.endsWith("…") ? SHORT_GAP_MS : GAP_MS));
  }
}

/**
 * False when some of it cannot be said.
 * @param {Speech[]} speech
 * @param {(choice: number | null) => void} naming hears of each choice while it is named
 */
export function say(speech, naming = () => {}) {
  silence();
  if (!canSay(speech)) return false;
  prepare(speech);
  sayInTurn(speech, naming);
  return true;
}

/**
 * Ends when all was said, or when something else cuts it short.
 * @param {Speech[]} speech
 * @param {(choice: number | null) => void} [naming]
 */
export function saying(speech, naming = () => {}) {
  silence();
  prepare(speech);
  return sayInTurn(speech, naming);
}

/** @param {string} address */
export const play = (address) => say([{ text: "", recording: address, choice: null }]);

/** Takes a sound out of memory. @param {string} address */
export const forget = (address) => sounds.delete(address);
