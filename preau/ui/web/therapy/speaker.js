// Says words, from the therapist's recordings or with the device's voice.
import { hasAVoice, hush, speakInTurn } from "../voice.js";

/** @typedef {{ word: string, voice: string }} Sayable */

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

/** @param {Sayable[]} words */
export const canSay = (words) => words.every(({ voice }) => voice) || hasAVoice();

/**
 * Recordings serve only if all `among` have one: a change of voice would tell which is which.
 * @param {Sayable[]} words
 * @param {Sayable[]} among
 */
export function say(words, among) {
  silence();
  if (among.every(({ voice }) => voice)) play(words.map(({ voice }) => voice));
  else speakInTurn(words.map(({ word }) => word));
}
