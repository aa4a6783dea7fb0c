// What the app puts before the active child: something to read aloud, or words or pictures to pick from.
import { button, h, picture, redraw } from "../dom.js";
import * as sounds from "./sounds.js";

/**
 * @typedef {{ text: string, picture: string }} Named
 * @typedef {object} Ask
 * @property {string} question
 * @property {string} spoken
 * @property {string} target
 * @property {[text: string, silent: boolean][][]} pieces
 * @property {number} help
 * @property {string} picture
 * @property {Named | null} cue
 * @property {Named[]} choices
 * @typedef {{ picked: number | null, enabled: boolean, audible: boolean, ready: boolean }} Standing
 */

/** @param {Ask} ask */
function toRead({ pieces, help }) {
  const text = pieces.flat().map(([letters]) => letters).join("");
  const parts = pieces.flat().length;
  let syllable = 0;
  /** @param {[string, boolean][]} cut */
  const word = (cut) => cut.map(([letters, silent]) => h(help === 1 ? `span.syllable.s${syllable++ % 2}` : "span.grapheme", { class: silent && "mute" }, letters));
  // Gaps and words take turns.
  const drawn = pieces.map((cut, at) => (at % 2 ? h("span.unit", word(cut)) : cut[0][0].replace(/ (?=[?!:;])/g, "\u00a0")));
  const letters = text.length + (help === 2 ? parts * 0.7 : 0);
  const longest = Math.max(...text.split(" ").map((one) => one.length)) * (help === 2 ? 1.7 : 1);
  return h("p.to-read.read", { lang: "fr", style: `--root:${Math.sqrt(Math.max(letters, 4))};--letters:${longest}` }, drawn);
}

/** @param {(word: string) => void} pick */
export function askPanel(pick) {
  /** @type {HTMLElement} */
  const element = h(".ask");
  /** @type {Ask | null} */
  let ask = null;
  let said = "";

  /** Names each picture in turn, and lights it meanwhile. */
  function listen() {
    if (!ask?.choices.length) return false;
    const buttons = element.querySelectorAll(".choices button");
    const lit = (/** @type {number} */ place) => buttons.forEach((one, at) => one.classList.toggle("named", at === place - 1));
    return sounds.speakInTurn([ask.spoken, ...ask.choices.map(({ text }) => text)], lit);
  }

  /**
   * @param {Ask} shown
   * @param {Standing} standing
   * @param {Record<string, string>} texts
   */
  function draw(shown, { picked, enabled, ready }, texts) {
    const { question, target, cue, choices } = shown;
    const heard = choices.some((one) => one.picture);
    const longest = Math.max(4, ...choices.map(({ text }) => text.length));
    /** @type {(named: Named, at: number) => HTMLElement} */
    const choice = ({ text, picture: src }, at) =>
      button(`choice-${at}`, src ? [picture(src, text), h("small.name", { lang: "fr" }, text)] : h("span.word", { lang: "fr" }, text), () => pick(text), {
        key: String(at + 1),
        "aria-pressed": picked === at,
        disabled: !enabled,
      });
    const model = shown.picture || cue?.picture;
    return [
      h("p.question", question, heard && !sounds.hasAVoice() && h("small", texts.say_them)),
      ready && target && h("p.to-read.read.target", { style: `--root:3;--letters:${target.length}` }, target),
      shown.pieces.length > 0 && toRead(shown),
      choices.length === 0 && model && h(".options", h(".model.alone", picture(model, "?"))),
      choices.length > 0 &&
        h(
          ".options",
          (model || cue) && h(".model", model ? picture(model, cue?.text ?? "?") : h("b", cue?.text)),
          h(".choices", { class: `${heard ? "pictures" : ""} ${sounds.hasAVoice() ? "" : "captioned"}`, style: `--letters:${longest}` }, choices.map(choice)),
        ),
    ];
  }

  /**
   * @param {Ask | null} shown
   * @param {Standing} standing
   * @param {Record<string, string>} texts
   */
  function update(shown, standing, texts) {
    ask = shown;
    element.hidden = !shown;
    if (shown) redraw(element, [shown, standing, sounds.hasAVoice()], () => draw(shown, standing, texts));
    const now = shown?.choices.some((one) => one.picture) ? JSON.stringify(shown.choices) : "";
    if (now !== said) sounds.hush();
    if (now && now !== said && standing.audible) listen();
    said = now;
  }

  return { element, update, listen };
}
