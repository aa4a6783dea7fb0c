// Words, or pairs of words, as tiles that may be heard and ticked.
import { button, h, picture, redraw, styles, word } from "../dom.js";
import { hearButton } from "../hear_button.js";
import { voiceBar } from "./voice_bar.js";

export async function mount(root, send) {
  await styles("workshop/workshop", "workshop/voice");
  root.className = "preau";
  const bar = voiceBar(send);
  const grid = h("div");
  root.append(grid, bar.element);
  const entry = ({ letters, picture: src, ipa, syllables }) =>
    h("span.entry", src && picture(src), word(letters), h("small", `/${ipa}/`), h("small", { lang: "fr" }, syllables));
  return {
    update({ view, texts }) {
      grid.className = `words ${view.tiles[0]?.length > 1 ? "pairs" : ""}`;
      const tile = (entries, at) => {
        if (!view.ticked) return h(".tile", entries.map(entry));
        const words = entries.map((one) => one.word);
        const ticked = words.every((one) => view.ticked.includes(one));
        const toggle = () => send({ do: ticked ? "remove" : "add", words });
        return button(`tile-${at}`, entries.map(entry), toggle, { class: "tile", "aria-pressed": ticked });
      };
      const hear = ({ spoken }, id) => hearButton(id, `${texts.listen} : ${spoken.text}`, null, bar.handlers(spoken));
      const slot = (entries, at) => h(".slot", tile(entries, at), entries.map((one, side) => hear(one, `hear-${at}-${side}`)));
      bar.update(view.tiles.flat().map((one) => one.spoken), view.format, texts);
      redraw(grid, [view, texts], () => view.tiles.map(slot));
    },
    unmount: bar.close,
  };
}
