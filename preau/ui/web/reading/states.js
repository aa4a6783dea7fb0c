// Each child's state for each spelling, and what they confuse. A click on a name opens that child's page.
import { button, h, redraw, styles } from "../dom.js";

/**
 * @typedef {{ text: string, title: string, shade: string }} Mark
 * @typedef {{ id: number, name: string, confusions: string[], states: string[] }} Row
 * @typedef {{ titles: string[], labels: string[], rows: Row[], legend: Record<string, Mark> }} View
 */

// A longer spelling is written upwards, to keep its column narrow.
const WIDEST_LABEL = 2;

/** @param {View} view */
function legend(view) {
  const entries = Object.values(view.legend).map(({ text, title, shade }) => h("li", h("span", { class: shade }, text), title));
  return h("ul", { class: "legend" }, entries);
}

/** @param {View} view */
function header(view) {
  const titles = view.titles.map((title) => h("th", { scope: "col", class: "title" }, title));
  const labels = view.labels.map((label) => h("th", { scope: "col" }, h("span", { class: label.length > WIDEST_LABEL ? "upwards" : "" }, label)));
  return h("thead", h("tr", titles, labels));
}

/**
 * @param {View} view
 * @param {Row} row
 * @param {() => void} open
 */
function line(view, row, open) {
  const cells = row.states.map((state, at) => {
    const { text, title, shade } = view.legend[state];
    return h("td", { class: shade, title: `${row.name} · ${view.labels[at]} · ${title}`, "aria-label": title }, text);
  });
  const confusions = h("td", { class: "confusions" }, row.confusions.map((words) => h("div", words)));
  return h("tr", h("th", { scope: "row" }, button(`child-${row.id}`, row.name, open)), confusions, cells);
}

/**
 * @param {HTMLElement} root
 * @param {(event: { child: number }) => void} send
 */
export async function mount(root, send) {
  await styles("reading/reading");
  root.className = "preau states";
  return {
    /** @param {{ view: View }} data */
    update({ view }) {
      redraw(root, view, () => {
        const lines = view.rows.map((row) => line(view, row, () => send({ child: row.id })));
        return h("div", legend(view), h("div", { class: "grid" }, h("table", header(view), h("tbody", lines))));
      });
    },
  };
}
