// The keys with which a therapist scores what a patient says. They mean the same on every board.
import { button, fill, h } from "./dom.js";

/**
 * @typedef {{ word: string, sound: string, said: string, kept: string, likely: string[], others: string[] }} Miss
 * @typedef {{ words: Record<string, string>, canReduce: boolean, miss: Miss | null }} Scoring
 * @typedef {object} Control a button and its keys
 * @property {string} id
 * @property {string} [label]
 * @property {string[]} keys
 * @property {() => unknown} run
 * @property {boolean} [primary]
 * @property {boolean} [pressed]
 * @property {boolean} [disabled]
 * @property {string} [title]
 * @typedef {Record<"right" | "helped" | "missed" | "reduced" | "skip" | "undo" | "pause" | "resume", () => unknown>} Actions
 */

// A button shows the first key of its list. The last ones are those of a presenter's clicker.
export const RIGHT_KEYS = [" ", "Enter", "ArrowRight", "PageDown"];
export const HELPED_KEYS = ["a"];
export const MISSED_KEYS = ["x", "ArrowDown"];
export const REDUCED_KEYS = ["g"];
export const SKIP_KEYS = ["s"];
export const UNDO_KEYS = ["ArrowLeft", "Backspace", "PageUp"];
export const PAUSE_KEYS = ["p", "Escape", "b", ".", "BlackScreen", "F5"];

/** @type {Record<string, string>} */
const NOT_SOUNDS = { "∅": "omitted", "~": "distorted" };

/** What a button shows of its key. @param {string} key @param {string} space the word for the space bar */
export const keyLabel = (key, space) => ({ " ": space, ArrowLeft: "←" })[key] ?? key.toUpperCase();

/**
 * The place that a digit picks, from 0, or NaN for another key.
 * It goes by the key's place, since the top row of a French keyboard gives digits only with Shift.
 * @param {KeyboardEvent} event
 */
export const placeOfDigit = (event) => Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]) - 1;

/** @param {Scoring} scoring @param {boolean} canUndo @param {() => unknown} run @returns {Control} */
export const undoControl = ({ words }, canUndo, run) => ({ id: "undo", label: words.undo, keys: UNDO_KEYS, run, disabled: !canUndo });

/**
 * A button that cannot be used stays in its place, so that the others never move under a finger.
 * @param {Scoring} scoring
 * @param {{ paused: boolean, canUndo: boolean }} standing
 * @param {Actions} actions
 * @returns {Control[]}
 */
export function scoringControls(scoring, { paused, canUndo }, actions) {
  const { words, canReduce } = scoring;
  const pause = { id: "pause", label: words.pause, keys: PAUSE_KEYS, run: actions.pause };
  const resume = { id: "resume", label: words.resume, keys: [...PAUSE_KEYS, ...RIGHT_KEYS], run: actions.resume, primary: true };
  return [
    { id: "alone", label: words.alone, keys: RIGHT_KEYS, run: actions.right, primary: !paused, disabled: paused },
    { id: "helped", label: words.helped, keys: HELPED_KEYS, run: actions.helped, disabled: paused },
    { id: "missed", label: words.missed, keys: MISSED_KEYS, run: actions.missed, disabled: paused },
    { id: "reduced", label: words.reduced, keys: REDUCED_KEYS, run: actions.reduced, disabled: paused || !canReduce, title: words.reduced_help },
    { id: "skip", label: words.skip, keys: SKIP_KEYS, run: actions.skip, disabled: paused },
    undoControl(scoring, canUndo, actions.undo),
    paused ? resume : pause,
  ];
}

/** @param {Control} control @param {Scoring} scoring @returns {HTMLElement} */
export function controlButton({ id, label, keys: [key], run, primary, pressed, disabled, title }, { words }) {
  const attributes = { class: primary && "primary", key: key && keyLabel(key, words.space), disabled, title };
  return button(id, label, run, pressed === undefined ? attributes : { ...attributes, "aria-pressed": pressed });
}

/** Choosing again what is already noted takes it back. @param {Miss} miss @param {string} sound */
const toggled = (miss, sound) => (sound === miss.said ? "" : sound);

/**
 * What a digit does after a miss, or null.
 * @param {Scoring} scoring
 * @param {KeyboardEvent} event
 * @param {(sound: string) => unknown} note
 */
export function digitAfterAMiss({ miss }, event, note) {
  const sound = miss?.likely[placeOfDigit(event)];
  return miss && sound ? () => note(toggled(miss, sound)) : null;
}

/**
 * The question that follows a miss, and its answers.
 * @param {Scoring} scoring
 * @param {(sound: string) => unknown} note
 * @param {() => void} focus gives the keys back to the board
 */
export function askWhatWasSaid({ miss, words }, note, focus) {
  if (!miss) return [];
  const answers = miss.likely.map((sound, at) =>
    button(`instead-${at}`, words[NOT_SOUNDS[sound]] ?? `[${sound}]`, () => note(toggled(miss, sound)), { key: String(at + 1), "aria-pressed": miss.said === sound }),
  );
  const options = miss.others.map((sound) => h("option", { value: sound, selected: sound === miss.said }, `[${sound}]`));
  const other = h("select", { "aria-label": words.other, onchange: () => (note(other.value), focus()) }, h("option", { value: "" }, words.other), options);
  const targetWasKept = miss.kept && !miss.said;
  return [h("span", fill(targetWasKept ? words.target_kept : words.instead, miss)), answers, other];
}
