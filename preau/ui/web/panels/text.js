// Something to read aloud. Help cuts it into syllables, then graphemes. After a miss, its letters can be marked.
import { button, h } from "../dom.js";

const SYLLABLES = 1;
const GRAPHEMES = 2;

/** @type {import("./host.js").Draw} */
export function draw({ pieces, help }, { tappable = [], misread = [], tap }) {
  let place = 0;
  let syllable = 0;

  /** @param {string} text */
  function letters(text) {
    const start = place;
    place += [...text].length;
    if (tappable.length === 0) return text.replace(/ (?=[?!:;])/g, "\u00a0");
    return [...text.replace(/ (?=[?!:;])/g, "\u00a0")].map((letter, offset) => {
      const at = start + offset;
      if (!tappable.includes(at)) return letter;
      return button(`letter-${at}`, letter, () => tap?.(at), { class: "letter", "aria-pressed": misread.includes(at) });
    });
  }

  /** @param {[text: string, silent: boolean]} part */
  const inAWord = ([text, silent]) => h(help === SYLLABLES ? `span.syllable.s${syllable++ % 2}` : "span.grapheme", { class: silent && "mute" }, letters(text));

  const text = pieces.flat().map(([part]) => part).join("");
  // Gaps and words take turns.
  const drawn = pieces.map((parts, at) => (at % 2 ? h("span.unit", parts.map(inAWord)) : letters(parts[0][0])));
  const width = text.length + (help === GRAPHEMES ? pieces.flat().length * 0.7 : 0);
  const longestWord = Math.max(...text.split(" ").map((part) => part.length)) * (help === GRAPHEMES ? 1.7 : 1);
  return h("p.to-read.read", { lang: "fr", style: `--root:${Math.sqrt(Math.max(width, 4))};--letters:${longestWord}` }, drawn);
}
