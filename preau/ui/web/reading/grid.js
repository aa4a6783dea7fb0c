// Children by spelling. A click on a name opens that child's page.
import { button, h, redraw, styles } from "../dom.js";

/**
 * @typedef {{ text: string, title: string, shade: string }} Cell
 * @typedef {{ header: string[], rows: { id: number, name: string, cells: Cell[] }[] }} View
 */

/**
 * @param {HTMLElement} root
 * @param {(event: { child: number }) => void} send
 */
export async function mount(root, send) {
  await styles("reading/reading");
  root.className = "preau grid";
  /** @param {Cell} cell */
  const cell = ({ text, title, shade }) => h("td", { title, class: shade }, text);
  return {
    /** @param {{ view: View }} data */
    update({ view }) {
      redraw(root, view, () =>
        h(
          "table",
          h("thead", h("tr", view.header.map((title) => h("th", { scope: "col" }, title)))),
          h("tbody", view.rows.map(({ id, name, cells }) => h("tr", h("th", { scope: "row" }, button(`child-${id}`, name, () => send({ child: id }))), cells.map(cell)))),
        ),
      );
    },
  };
}
