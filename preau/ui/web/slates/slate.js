// A slate, beside the item's picture if it has one. It holds a word with a gap, the answer, or else an ear.
import { h, picture, word } from "../dom.js";
import { lengthOf } from "../panels/faces.js";

const NARROWEST = 4;

/** @param {import("../panels/host.js").Shown} shown @param {string} ear the address of its picture */
export function drawSlate({ model }, ear) {
  const letters = model?.letters ?? [];
  const style = `--letters:${Math.max(NARROWEST, lengthOf(letters) + 1)}`;
  return [model?.picture && h(".pictured", picture(model.picture)), h(".slate", { style }, letters.length > 0 ? word(letters) : picture(ear))];
}
