// Tiles that a child touches in order, and the boxes that they fill. Touching a filled box gives its tile back.
import { button, h, picture, word } from "../dom.js";
import { lengthOf } from "./faces.js";

const NARROWEST_ROW = 9;
/** The room around each tile, in letters. */
const MARGIN = 1.8;

/** @param {import("./host.js").Face[]} faces */
const widthOf = (faces) => Math.max(NARROWEST_ROW, faces.reduce((sum, face) => sum + lengthOf(face.letters) + MARGIN, 0));

/** @type {import("./host.js").Draw} */
export function draw({ model, choices, slots, answer }, { pick, enabled, selected }) {
  const shownPicture = model?.picture && h(".model", picture(model.picture, model.name || "?"));
  const style = `--letters:${widthOf(choices)}`;
  if (answer !== null) {
    const whole = button("choice-0", word(choices[answer].letters), () => pick(answer), { class: "answer whole", key: "1", disabled: !enabled });
    return h(".options", shownPicture, h(".building", { style }, whole));
  }

  /** @param {number} box */
  function slot(box) {
    const place = selected[box];
    if (place === undefined) return h("span.slot", { class: box === selected.length && "next" });
    return button(`slot-${box}`, word(choices[place].letters), () => pick(place), { class: "slot", disabled: !enabled });
  }

  /** @param {import("./host.js").Face} face @param {number} place */
  function tile(face, place) {
    const isUsed = selected.includes(place);
    return button(`choice-${place}`, word(face.letters), () => pick(place), {
      key: String(place + 1),
      class: isUsed && "used",
      disabled: !enabled || isUsed || selected.length >= slots,
    });
  }

  const boxes = Array.from({ length: slots }, (_, box) => slot(box));
  return h(".options", shownPicture, h(".building", { style }, h(".slots", boxes), h(".tiles", choices.map(tile))));
}
