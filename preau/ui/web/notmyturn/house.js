// The house and the four gauges, shared by play and replay.
import { fill, h } from "../dom.js";

/** The server draws the house from a template that escapes every text. */
export function drawHouse(element, markup) {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
}

export const signed = (amount) => (amount > 0 ? `+${amount}` : amount < 0 ? `−${-amount}` : "0");

export function gauge({ name, energy }, cap, texts) {
  return [
    h("span.name", h("b", name), h("b.energy", String(energy), h("small", `/${cap}`))),
    h("span.gauge", { role: "img", "aria-label": fill(texts.energy, { n: energy }) }, h("span", { style: `width:${(100 * energy) / cap}%` })),
  ];
}
