// What several panels need to know of a face.

/** @param {import("./host.js").Letters} letters */
export const lengthOf = (letters) => letters.reduce((sum, [text]) => sum + text.length, 0);

/** Those that always show, or else its caption if the adult wants it. @param {import("./host.js").Face} face @param {boolean} [captions] */
export function lettersOf(face, captions) {
  if (face.letters.length > 0) return face.letters;
  return captions ? face.caption : [];
}
