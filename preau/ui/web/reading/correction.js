// What the teacher can change about the word that she clicked.
import { button, h } from "../dom.js";

/**
 * @typedef {object} Offer
 * @property {number} start
 * @property {string} text
 * @property {"known" | "several" | "corrected" | "guessed" | "learnt"} kind
 * @property {{ sounds: string, label: string, isChosen: boolean }[]} ways
 * @property {string} refusal
 */

/**
 * @param {Offer} offer
 * @param {"made" | "possible" | ""} liaison
 * @param {Record<string, string>} texts
 * @param {(event: Record<string, unknown>) => void} act
 */
export function correction({ text, kind, ways, refusal }, liaison, texts, act) {
  /** @type {HTMLInputElement} */
  const field = h("input", { type: "text", maxlength: 80, autocorrect: "off", autocapitalize: "off", spellcheck: "false", "aria-label": texts.type_sounds, placeholder: texts.type_sounds });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    act({ do: "type", typed: field.value });
  };
  const choices = ways.map(({ sounds, label, isChosen }, at) => button(`way-${at}`, label, () => act({ do: "choose", sounds }), { "aria-pressed": isChosen }));
  return [
    h("header", h("p", h("b", text), " · ", texts[kind]), button("close", texts.close, () => act({ do: "open", selects: false }))),
    choices,
    h("form", { onsubmit: submit }, field, h("button", texts.keep)),
    kind === "corrected" && button("undo", texts.undo, () => act({ do: "undo" })),
    kind === "learnt" && button("forget", texts.forget, () => act({ do: "forget" })),
    liaison && button("liaison", liaison === "made" ? texts.unlink : texts.link, () => act({ do: "liaison", isMade: liaison !== "made" })),
    refusal && h("p.refusal", { role: "alert" }, refusal),
  ];
}
