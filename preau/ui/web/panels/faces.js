// What several panels need to know of a face.

/** How much wider than the others an m or a w is. */
const WIDE_LETTER_EXTRA = 0.7;

/** Its width, in ordinary letters. @param {import("./host.js").Letters} letters */
export function lengthOf(letters) {
  const text = letters.map(([run]) => run).join("");
  return text.length + WIDE_LETTER_EXTRA * (text.match(/[mw]/gi)?.length ?? 0);
}

/** Those that always show, or else its caption if the adult wants it. @param {import("./host.js").Face} face @param {boolean} [captions] */
export function lettersOf(face, captions) {
  if (face.letters.length > 0) return face.letters;
  return captions ? face.caption : [];
}
