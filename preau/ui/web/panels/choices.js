// Words, pictures or signs to pick from, with a model beside them if there is one.
import { button, h, picture, word } from "../dom.js";
import { lengthOf, lettersOf } from "./faces.js";

const NARROWEST = 4;

/** @param {import("./host.js").Face} model */
function shownModel({ picture: address, name, letters }) {
  const length = lengthOf(letters);
  const attributes = { class: length > 1 && "written", style: `--letters:${Math.max(NARROWEST, length)}` };
  return h(".model", attributes, address && picture(address, name || "?"), length > 0 && word(letters));
}

/** @type {import("./host.js").Draw} */
export function draw({ model, choices, answer }, { pick, enabled, selected, captions, namesOnHover }) {
  /** @param {import("./host.js").Face} face */
  function content(face) {
    const letters = lettersOf(face, captions);
    return [
      face.sign && h("span.signs", { "aria-hidden": true }, h("i"), h("i", { class: face.sign })),
      face.picture && picture(face.picture, face.name),
      letters.length > 0 && word(letters),
      face.label && h("b", face.label),
      namesOnHover && face.name && h("small.name", { lang: "fr" }, face.name),
    ];
  }

  /** @param {import("./host.js").Face} face @param {number} place */
  function choice(face, place) {
    const isSetAside = answer !== null && place !== answer;
    return button(`choice-${place}`, content(face), () => pick(place), {
      key: String(place + 1),
      class: place === answer ? "answer" : isSetAside && "faded",
      "aria-pressed": selected.includes(place),
      disabled: !enabled || isSetAside,
    });
  }

  const areWords = choices.every((face) => !face.picture && !face.sign);
  const longest = Math.max(NARROWEST, ...choices.map((face) => lengthOf(face.letters)));
  return h(
    ".options",
    { class: model && lengthOf(model.letters) > 1 && "stacked" },
    model && shownModel(model),
    h(".choices", { class: areWords ? "words" : "pictures", "data-count": choices.length, style: `--letters:${longest}` }, choices.map(choice)),
  );
}
