// Says words, from the user's recordings or with the device's voice.
import { hasAVoice, hush, speakInTurn } from "./voice.js";

/** @typedef {{ text: string, recording: string, choice: number | null }} Speech */

const GAP_MS = 600;
const audio = new Audio();
let timer = 0;

export function silence() {
  clearTimeout(timer);
  audio.onended = null;
  audio.pause();
  hush();
}

/** @param {string[]} addresses */
export function play([first, ...rest]) {
  silence();
  audio.src = first;
  audio.onended = () => rest.length && (timer = setTimeout(play, GAP_MS, rest));
  // It is refused before the first click, or when another sound has taken its place.
  audio.play().catch(() => {});
}

/** @param {Speech[]} speech */
const isRecorded = (speech) => speech.every(({ recording }) => recording);

/** @param {Speech[]} speech */
export const canSay = (speech) => isRecorded(speech) || hasAVoice();

/**
 * False when nothing can say it.
 * @param {Speech[]} speech
 * @param {(choice: number | null) => void} naming hears of each choice as the device's voice names it
 */
export function say(speech, naming = () => {}) {
  silence();
  if (!isRecorded(speech)) return speakInTurn(speech.map(({ text }) => text), (place) => naming(speech[place]?.choice ?? null));
  play(speech.map(({ recording }) => recording));
  return true;
}
