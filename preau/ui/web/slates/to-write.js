// Beside a chart: the numbered options, the slate that a child should hold up, and where to look.
import { h } from "../dom.js";

/** @typedef {{ how: string, options: string[], answer: string[], explanation: string }} ToWrite */

/** @param {ToWrite} toWrite */
export function drawToWrite({ how, options, answer, explanation }) {
  /** @param {string} label @param {number} place */
  function option(label, place) {
    const number = String(place + 1);
    const verdict = answer.includes(number) ? "right" : "wrong";
    return h("li", { class: answer.length > 0 && verdict }, h("b", number), h("span", label));
  }
  const numbers = answer.length > 0 ? answer : ["?"];
  return h(
    ".to-write",
    options.length > 0 && h("ol", options.map(option)),
    h(".slate", h(".numbers", { style: `--numbers:${numbers.length}` }, numbers.map((number) => h("span", number)))),
    h("p", { role: "status" }, explanation || how),
  );
}
