// Rows of sounds, syllables, words or sentences. A click says one.
import { button, h, redraw, styles } from "../dom.js";
import { voiceBar } from "./voice_bar.js";

/**
 * @typedef {import("./recorder.js").Spoken} Spoken
 * @typedef {{ rows: { title: string, items: Spoken[] }[], format: import("./recorder.js").Format }} View
 */

/** @param {HTMLElement} root @param {import("./recorder.js").Send} send */
export async function mount(root, send) {
  await styles("workshop/voice");
  root.className = "preau spoken";
  const bar = voiceBar(send);
  const [list, hint] = [h("div"), h("small")];
  root.append(list, hint, bar.element);

  /** @param {View["rows"][number]} row @param {number} number */
  function drawn({ title, items }, number) {
    const buttons = items.map((item, at) => button(`say-${number}-${at}`, item.text, null, { lang: "fr", ...bar.handlers(item) }));
    return h("p", h("b", title), buttons);
  }

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update({ view, texts }) {
      hint.textContent = texts.click_to_hear;
      bar.update(view.rows.flatMap(({ items }) => items), view.format, texts);
      redraw(list, view.rows, () => view.rows.map(drawn));
    },
    unmount: bar.close,
  };
}
