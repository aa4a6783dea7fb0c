// Holds the panel of an exercise: the module of this folder that draws its prompts, in any board.
import { h, redraw, styles } from "../dom.js";

/**
 * @typedef {[text: string, role: string][]} Letters
 * @typedef {{ letters: Letters, picture: string, name: string, caption: Letters, sign: string, label: string }} Face
 *
 * @typedef {{ title: string, lines: string[], picture: string }} Passage
 *
 * @typedef {object} Shown what engine/exercises/showing.py sends
 * @property {string} panel
 * @property {Face | null} model
 * @property {Face[]} choices
 * @property {[text: string, silent: boolean][][]} pieces
 * @property {number[]} liaisons
 * @property {number} help
 * @property {import("../speaker.js").Speech[]} speech
 * @property {import("../speaker.js").Speech[]} onRequest
 * @property {number} slots
 * @property {number | null} answer
 * @property {Passage | null} passage
 * @property {import("./plot.js").Figure | null} figure
 * @property {string} explanation
 *
 * @typedef {object} Stage what the board adds
 * @property {(place: number) => void} pick
 * @property {boolean} enabled
 * @property {number[]} selected
 * @property {number[]} [matched]
 * @property {boolean} [isReading] whether the passage is still being read, so that its question waits
 * @property {boolean} [captions] whether the adult wants the words written
 * @property {boolean} [namesOnHover] for an adult who must name the pictures
 * @property {number[]} [tappable] the places of the letters that can be marked as misread
 * @property {number[]} [misread]
 * @property {(place: number) => void} [tap]
 *
 * @typedef {(shown: Shown, stage: Stage) => unknown} Draw
 */

export async function panelHost() {
  await styles("panels/panels", "panels/chart");
  /** @type {HTMLElement} */
  const element = h(".panel");
  /** @type {Map<string, Draw | null>} */
  const panels = new Map();
  /** @type {[Shown | null, Stage] | undefined} */
  let latest;

  function draw() {
    if (!latest) return;
    const [shown, stage] = latest;
    const panel = shown && panels.get(shown.panel);
    element.hidden = !shown;
    redraw(element, [shown, stage, Boolean(panel)], () => shown && panel?.(shown, stage));
  }

  /** A board that knows which panel is coming calls this early, so that the first prompt does not wait. @param {string} name */
  async function load(name) {
    if (panels.has(name)) return;
    panels.set(name, null);
    try {
      panels.set(name, (await import(`./${name}.js`)).draw);
    } catch (error) {
      panels.delete(name);
      throw error;
    }
    draw();
  }

  /** @param {Shown | null} shown @param {Stage} stage */
  function update(shown, stage) {
    latest = [shown, stage];
    if (shown) load(shown.panel);
    draw();
  }

  /** Lights the choice that is being named, or none. @param {number | null} place */
  function light(place) {
    element.querySelectorAll(".choices button").forEach((choice, at) => choice.classList.toggle("named", at === place));
  }

  return { element, load, update, light };
}
