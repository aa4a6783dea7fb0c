// The chart of sounds: school spelling and IPA side by side.
import { button, h, redraw, styles } from "../dom.js";

export async function mount(root, send) {
  await styles("workshop/workshop");
  root.className = "preau chart";
  return {
    update({ view, texts }) {
      const sound = ({ name, written, ipa, voiced }) =>
        button(`sound-${name}`, [h("b", written), h("small", `/${ipa}/`)], () => send({ do: "toggle", sound: name }), {
          class: voiced && "voiced",
          "aria-pressed": view.chosen.includes(name),
        });
      const table = ({ name, columns, rows }) =>
        h(
          `table.${name}`,
          h("caption", texts[name]),
          columns.length > 0 && h("tr", h("th", h("span", { hidden: true }, texts[name])), columns.map((column) => h("th", { scope: "col" }, texts[column]))),
          rows.map(([row, cells]) => h("tr", h("th", { scope: "row" }, texts[row]), cells.map((cell) => h("td", h("div", cell.map(sound)))))),
        );
      redraw(root, [view.chosen, texts], () => view.tables.map(table));
    },
  };
}
