// Draws each kind of slide, with its answers in place: board.css hides them until they are asked for.
import { h, picture, word } from "../dom.js";
import { lengthOf } from "../panels/faces.js";
import { onSeyesLines } from "./cursive.js";

/**
 * @typedef {import("../speaker.js").Speech} Speech
 * @typedef {{ text: string, parts: import("../panels/host.js").Letters[], picture: string, isAnAnswer: boolean }} Card
 * @typedef {{ kind: string, cards: Card[], opening: Speech[], answers: Speech[][] }} Slide
 * @typedef {[small: string, capitals: string, cursiveCapital: string]} Forms
 * @typedef {{ forms: Forms[], texts: Record<string, string>, icons: Record<string, string> }} Setting
 * @typedef {(cards: Card[], setting: Setting) => unknown} Draw
 */

/** Lets the style fit the longest of these texts. @param {string[]} texts */
export const fitting = (...texts) => ({ style: `--letters:${Math.max(...texts.map((text) => lengthOf([[text, "plain"]])))}` });

/** Cards side by side have letters of one size. @param {Card[]} cards */
const fittingAll = (cards) => fitting(...cards.map(({ text }) => text));

/** @param {Card} card @param {Card[]} among */
const written = (card, among = [card]) => h("p.written", { ...fittingAll(among), class: !card.text.includes(" ") && "in-syllables" }, card.parts.map(word));

/** @param {Card} card */
const pictured = (card) => card.picture && picture(card.picture, card.text);

/** @param {Card} card @param {unknown[]} content */
const tile = (card, ...content) => h(".card.named", { class: card.isAnAnswer && "answer" }, content);

/** @param {Forms[]} forms */
export const inPrint = (forms) => forms.map(([small]) => small).join(" ");

/** @type {Draw} */
function see([card], { forms, texts }) {
  const capitals = forms.map(([, letters]) => letters).join(" ");
  const cursive = forms.flatMap(([small, , capital]) => (capital ? [small, capital] : [small])).join("  ");
  /** @param {string} name @param {unknown} letters */
  const hand = (name, letters) => h(`.card.hand.in-${name}`, fitting(capitals), letters, h("p.caption", texts[name]));
  return [
    card && tile(card, pictured(card), written(card)),
    h(".hands", hand("print", h("p.letters", inPrint(forms))), hand("capitals", h("p.letters", capitals)), hand("cursive", onSeyesLines(cursive))),
  ];
}

/** @type {Draw} */
const toRead = ([card]) => [h(".card", written(card)), card.picture && h(".card.reward", pictured(card))];

/** @type {Record<string, Draw>} */
export const DRAW = {
  hear: (cards) => cards.map((card) => tile(card, pictured(card))),
  find: (cards) => cards.map((card, at) => tile(card, pictured(card), h("span.number", at + 1))),
  see,
  spot: (cards) => cards.map((card) => tile(card, h("p.letters", fittingAll(cards), card.text))),
  spot_in_words: (cards) => cards.map((card) => tile(card, pictured(card), written(card, cards))),
  blend: ([card]) => h(".card", h(".track", fitting(card.text), card.parts.map((part) => h(".half.named", word(part))))),
  syllables: (cards) => cards.map((card) => tile(card, written(card, cards))),
  word: toRead,
  sentence: toRead,
  copy: (_, { forms }) => h(".slate", onSeyesLines(forms.length > 1 ? inPrint(forms) : Array(3).fill(inPrint(forms)).join("   "))),
  dictation: ([card], { icons }) => [card.picture && h(".pictured", pictured(card)), h(".slate", picture(icons.ear), onSeyesLines(card.text))],
};
