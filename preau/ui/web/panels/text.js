// Something to read aloud. Help cuts it into syllables, then graphemes. After a miss, its letters can be marked.
import { button, h } from "../dom.js";
import { arc, keepingLiaisonsWhole, withFixedSpaces } from "../liaisons.js";

const SYLLABLES = 1;
const GRAPHEMES = 2;

/** @type {import("./host.js").Draw} */
export function draw({ pieces, liaisons, help }, { tappable = [], misread = [], tap }) {
  let place = 0;
  let syllable = 0;

  /** @param {string} text @returns {(HTMLElement | string)[]} */
  function letters(text) {
    return [...withFixedSpaces(text)].map((letter) => {
      const at = place++;
      if (liaisons.includes(at)) return arc(letter);
      if (!tappable.includes(at)) return letter;
      return button(`letter-${at}`, letter, () => tap?.(at), { class: "letter", "aria-pressed": misread.includes(at) });
    });
  }

  /** @param {[text: string, silent: boolean]} part */
  const inAWord = ([text, silent]) => h(help === SYLLABLES ? `span.syllable.s${syllable++ % 2}` : "span.grapheme", { class: silent && "mute" }, letters(text));

  const text = pieces.flat().map(([part]) => part).join("");
  // Gaps and words take turns.
  const drawn = pieces.flatMap((parts, at) => (at % 2 ? [h("span.unit", parts.map(inAWord))] : letters(parts[0][0])));
  const width = text.length + (help === GRAPHEMES ? pieces.flat().length * 0.7 : 0);
  const unbroken = [...text].map((letter, at) => (liaisons.includes(at) ? "_" : letter)).join("").split(" ");
  const longest = Math.max(...unbroken.map((part) => part.length)) * (help === GRAPHEMES ? 1.7 : 1);
  return h("p.to-read.read", { lang: "fr", style: `--root:${Math.sqrt(Math.max(width, 4))};--letters:${longest}` }, keepingLiaisonsWhole(drawn));
}
