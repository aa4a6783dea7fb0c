// A plain table.
import { h, redraw, styles } from "./dom.js";

export async function mount(root) {
  await styles();
  root.className = "preau data";
  root.tabIndex = 0;
  const shown = (cell) => (typeof cell === "number" ? cell.toLocaleString(document.documentElement.lang) : cell);
  return {
    update({ view: [header, ...rows] }) {
      redraw(root, [header, rows], () =>
        h(
          "table",
          h("thead", h("tr", header.map((title) => h("th", { scope: "col" }, title)))),
          h("tbody", rows.map((row) => h("tr", row.map((cell) => h("td", shown(cell)))))),
        ),
      );
    },
  };
}
