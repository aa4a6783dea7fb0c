// What greets a right answer: three rising notes, and a few stars.
import { h, picture } from "../dom.js";
import { wake } from "../speaker.js";

const NOTES_HZ = [523, 659, 784];
const SECONDS_APART = 0.07;
const SECONDS_OF_A_NOTE = 0.22;
const VOLUME = 0.12;
const STARS = 8;
export const CHIME_MS = 250;

export function chime() {
  const context = wake();
  NOTES_HZ.forEach((frequency, at) => {
    const start = context.currentTime + at * SECONDS_APART;
    const [tone, gain] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: VOLUME })];
    gain.gain.setValueAtTime(VOLUME, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + SECONDS_OF_A_NOTE);
    tone.connect(gain).connect(context.destination);
    tone.start(start);
    tone.stop(start + SECONDS_OF_A_NOTE);
  });
}

/** @param {string} star its picture */
export const stars = (star) =>
  h(".burst", { "aria-hidden": true }, Array.from({ length: STARS }, (_, at) => h("i", { style: `--turn:${(at + Math.random() / 2) / STARS}turn` }, picture(star))));
