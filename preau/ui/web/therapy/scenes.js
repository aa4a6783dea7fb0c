// The middle of a visit's screen: what the patient looks at.
import { button, fill, h, picture, word } from "../dom.js";

/**
 * @typedef {[text: string, role: string][]} Letters
 * @typedef {{ word: string, letters: Letters, text: Letters, picture: string, voice: string }} Face
 * @typedef {{ exercise: string, step: string, adult: boolean, cards: (Face | null)[], pointed: number[], matched: number[], right: boolean | null }} View
 * @typedef {{ texts: Record<string, string>, star: string, written: boolean, point: (choice: number) => void }} Stage
 */

/** @param {Face} face @param {View} view @param {Stage} stage */
function toName(face, { step }, { written }) {
  const letters = face.text.length ? face.text : face.letters;
  const length = letters.reduce((sum, [text]) => sum + text.length, 0);
  const shown = written || !face.picture || step !== "word";
  return h(".to-name", { title: face.word }, face.picture && picture(face.picture, face.word), shown && h("p", { class: step, style: `--letters:${length}` }, word(letters)));
}

/** @param {View} view @param {Stage} stage */
function toChoose({ exercise, cards, pointed, right }, { texts, written, point }) {
  /** @param {number} at */
  const content = (at) => {
    const face = cards[at];
    if (exercise === "same") return [h("span.signs", { "aria-hidden": true }, h("i"), h("i", { class: at && "other" })), h("b", texts[at ? "is_different" : "is_same"])];
    return face && [face.picture && picture(face.picture, face.word), (written || !face.picture) && word(face.letters)];
  };
  const mark = (/** @type {number} */ at) => (right === null ? "" : (at === pointed[0]) === right ? "answer" : "faded");
  const choice = (/** @type {number} */ at) =>
    button(`choice-${at}`, content(at), () => pointed.length || point(at), { key: String(at + 1), class: mark(at), "aria-pressed": pointed[0] === at });
  return h(".two", choice(0), choice(1));
}

/** @param {View} view @param {Stage} stage */
function toMatch({ cards, matched, pointed }, { texts, written, point }) {
  /** @param {Face | null} face @param {number} at */
  const card = (face, at) => {
    const turn = () => matched.includes(at) || (pointed.length === 1 && pointed[0] === at) || point(at);
    const content = face ? [picture(face.picture, face.word), written && word(face.letters)] : String(at + 1);
    return button(`card-${at}`, content, turn, { class: matched.includes(at) ? "answer" : !face && "down", "aria-label": face?.word ?? fill(texts.card, { n: at + 1 }) });
  };
  return h(".memory", cards.map(card));
}

/** @param {View} view @param {Stage} stage */
export function scene(view, stage) {
  const [first] = view.cards;
  if (view.cards.length === 0) return h(".to-name", !view.adult && picture(stage.star));
  if (view.exercise === "memory") return toMatch(view, stage);
  return view.exercise === "say" && first ? toName(first, view, stage) : toChoose(view, stage);
}
