// A screening's consonants by position, whole, with the errors standing out.
import { h, redraw, styles } from "../dom.js";

/** @typedef {{ header: string[], rows: { sound: string, cells: { text: string, isWrong: boolean }[] }[] }} View */

/** @param {HTMLElement} root */
export async function mount(root) {
  await styles("therapy/screening");
  root.className = "preau data consonant-chart";
  return {
    /** @param {{ view: View }} data */
    update({ view }) {
      const titles = view.header.map((title) => h("th", { scope: "col" }, title));
      const rows = view.rows.map(({ sound, cells }) => h("tr", h("td", sound), cells.map(({ text, isWrong }) => h("td", { class: isWrong && "wrong" }, text))));
      redraw(root, view, () => h("table", h("thead", h("tr", titles)), h("tbody", rows)));
    },
  };
}
