// A class's spellings in their order, with the marker "we are here".
import { button, h, redraw, styles } from "../dom.js";

/** @typedef {{ periods: { period: number, title: string, labels: string[] }[], taught: string[] }} View */

/**
 * @param {HTMLElement} root
 * @param {(event: Record<string, unknown>) => void} send
 */
export async function mount(root, send) {
  await styles("reading/reading");
  root.className = "preau spellings-list";
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  let ordering = false;
  let held = "";

  /**
   * @param {string} label "" for the end of the period
   * @param {number} period
   */
  function press(label, period) {
    if (!ordering) return send({ do: "here", label });
    if (held && held !== label) send({ do: "move", label: held, before: label, period });
    held = held ? "" : label;
    draw();
  }

  function toggle() {
    [ordering, held] = [!ordering, ""];
    draw();
  }

  function draw() {
    const here = view.taught.at(-1);
    /** @type {(label: string, period: number) => HTMLElement} */
    const chip = (label, period) =>
      button(`spelling-${label}`, label, () => press(label, period), {
        class: label === here ? "here" : view.taught.includes(label) && "taught",
        "aria-current": label === here,
        "aria-pressed": ordering && label === held,
        lang: "fr",
      });
    redraw(root, [view, ordering, held, texts], () => [
      h("p.help", h("span", texts[!ordering ? "click_here" : held ? "click_where" : "click_which"]), button("order", texts[ordering ? "order_done" : "order"], toggle)),
      view.periods.map(({ period, title, labels }) =>
        h(".period", h("small", title), h("div", labels.map((label) => chip(label, period)), held && button(`end-${period}`, texts.at_the_end, () => press("", period)))),
      ),
    ]);
  }

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      ({ view, texts } = data);
      draw();
    },
  };
}
