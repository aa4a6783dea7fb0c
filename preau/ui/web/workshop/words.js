// Words, or pairs of words, as tiles that may be ticked.
import { button, h, picture, redraw, styles, word } from "../dom.js";

export async function mount(root, send) {
  await styles("workshop/workshop");
  const entry = ({ letters, picture: src, ipa, syllables }) =>
    h("span.entry", src && picture(src), word(letters), h("small", `/${ipa}/`), h("small", { lang: "fr" }, syllables));
  return {
    update({ view }) {
      root.className = `preau words ${view.tiles[0]?.length > 1 ? "pairs" : ""}`;
      const tile = (entries, at) => {
        if (!view.ticked) return h(".tile", entries.map(entry));
        const words = entries.map((one) => one.word);
        const ticked = words.every((one) => view.ticked.includes(one));
        const toggle = () => send({ do: ticked ? "remove" : "add", words });
        return button(`tile-${at}`, entries.map(entry), toggle, { class: "tile", "aria-pressed": ticked });
      };
      redraw(root, view, () => view.tiles.map(tile));
    },
  };
}
