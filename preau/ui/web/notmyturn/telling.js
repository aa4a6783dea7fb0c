// What the board says beside the game: a lesson, the rules, and the stars at the end.
import { button, h, redraw } from "../dom.js";

/** @param {{ title: string, text: string }} shown */
export const lesson = ({ title, text }) => h("p.lesson", h("b", title), text);

/**
 * @param {{ outcome: string, ending: string, stars: [boolean, string][], nextTry: string }} view
 * @param {Record<string, string>} texts
 */
export function ending({ outcome, ending: headline, stars, nextTry }, texts) {
  /** @param {[boolean, string]} star */
  const star = ([earned, reason]) => h("li", h("span.star", { class: earned && "earned", role: "img", "aria-label": texts[earned ? "star" : "no_star"] }), reason);
  return [h(`p.ending.${outcome}`, headline), h("ul.stars", stars.map(star)), h("p.next-try", nextTry)];
}

export function rulesPanel() {
  /** @type {HTMLElement} */
  const element = h(".rules", { hidden: true, role: "note" });
  const toggle = () => (element.hidden = !element.hidden);
  return {
    element,
    toggle,
    /** @param {string[]} rules @param {Record<string, string>} texts */
    update: (rules, texts) => redraw(element, rules, () => [h("ul", rules.map((rule) => h("li", rule))), button("close", texts.close, toggle)]),
  };
}
