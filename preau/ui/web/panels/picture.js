// One picture to name, with what to say of it if that is written.
import { h, picture, word } from "../dom.js";
import { lengthOf, lettersOf } from "./faces.js";

/** @type {import("./host.js").Draw} */
export function draw({ model }, { captions }) {
  if (!model) return null;
  const letters = lettersOf(model, captions);
  // In a word, one syllable is picked out by greying the others.
  const isASentence = letters.some(([text]) => /\s/.test(text));
  const hasOneSyllableToSay = !isASentence && letters.every(([, role]) => role !== "plain");
  return h(
    ".to-name",
    { title: model.name || null },
    model.picture && picture(model.picture, model.name || "?"),
    letters.length > 0 && h("p", { class: isASentence ? "sentence" : hasOneSyllableToSay && "syllable", style: `--letters:${lengthOf(letters)}` }, word(letters)),
  );
}
