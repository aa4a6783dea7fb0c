// Cards to turn over, two at a time.
import { button, h, picture, word } from "../dom.js";

/** @type {import("./host.js").Draw} */
export function draw({ choices }, { pick, selected, matched = [], captions }) {
  /** @param {import("./host.js").Face} face @param {number} place */
  function card(face, place) {
    const isUp = Boolean(face.name);
    const staysUp = matched.includes(place) || (selected.length === 1 && selected[0] === place);
    const content = isUp ? [picture(face.picture, face.name), captions && word(face.caption)] : String(place + 1);
    return button(`card-${place}`, content, () => staysUp || pick(place), {
      class: matched.includes(place) ? "answer" : !isUp && "down",
      "aria-label": face.name || face.label,
    });
  }
  return h(".memory", choices.map(card));
}
