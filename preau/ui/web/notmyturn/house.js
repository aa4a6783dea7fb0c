// The house and the four gauges, shared by play and replay.
import { fill, h } from "../dom.js";

/** The server draws the house from a template that escapes every text. */
export function drawHouse(element, markup) {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
}

export const signed = (amount) => (amount > 0 ? `+${amount}` : amount < 0 ? `−${-amount}` : "0");

/** Tokens that are about to go are hollow, and those about to come are dotted. */
export function gauge({ name, energy, landing = energy }, cap, texts) {
  const token = (_, at) => h("i", { class: at < energy ? (at < landing ? "full" : "going") : at < landing && "coming" });
  const label = fill(landing === energy ? texts.energy : texts.landing, { n: energy, then: landing });
  return [
    h("span.name", h("b", name), h("b.energy", String(energy), h("small", `/${cap}`)), landing !== energy && h("b.landing", { class: landing === 0 && "deadline" }, `→${landing}`)),
    h("span.gauge", { role: "img", "aria-label": label }, Array.from({ length: cap }, token)),
  ];
}
