// What was read from a list, as one table: a tick keeps a line, and its text can be corrected in place.
import { h, styles } from "../dom.js";

/**
 * @typedef {{ id: string, cells: string[], taken: boolean, note: string }} Row
 * @typedef {{ take: string, cells: string[], note: string }} Headers
 * @typedef {{ title: string, help: string, headers: Headers, longest: number, rows: Row[], more: string }} View
 */

/**
 * @param {HTMLElement} root
 * @param {(event: { id: string, take: boolean, column?: number, text?: string }) => void} send
 */
export async function mount(root, send) {
  await styles("workshop/workshop");
  root.className = "preau lines";
  const title = h("b", { role: "status" });
  const help = h("small");
  const more = h("small");
  const table = h("table");
  root.append(h("p", title, " ", help), h(".scroller", table), more);

  /**
   * A row is built once and then updated, because drawing it again would lose what is being typed in it.
   * @param {string} id
   * @param {View} view
   */
  function build(id, { headers, longest }) {
    const tick = h("input", { type: "checkbox", onchange: () => send({ id, take: tick.checked }) });
    const fields = headers.cells.map((header, column) => {
      const onchange = () => send({ id, take: true, column, text: fields[column].value });
      return h("input", { type: "text", maxlength: longest, autocomplete: "off", "aria-label": header, onchange });
    });
    const note = h("small");
    const element = h("tr", h("td", h("label", tick)), fields.map((field) => h("td", field)), h("td", note));

    /** @param {Row} row */
    function update(row) {
      element.className = row.taken ? "taken" : "left";
      tick.checked = row.taken;
      tick.setAttribute("aria-label", `${headers.take} ${row.cells.join(" ")}`.trim());
      note.textContent = row.note;
      fields.forEach((field, column) => {
        if (field !== document.activeElement) field.value = row.cells[column];
      });
    }
    return { element, update };
  }

  /** @type {ReturnType<typeof build>[]} */
  let rows = [];
  let builtFor = "";

  return {
    /** @param {{ view: View }} data */
    update({ view }) {
      title.textContent = view.title;
      help.textContent = view.help;
      more.textContent = view.more;
      const layout = JSON.stringify([view.headers, view.rows.map((row) => row.id)]);
      if (layout !== builtFor) {
        builtFor = layout;
        rows = view.rows.map((row) => build(row.id, view));
        const headers = [view.headers.take, ...view.headers.cells, view.headers.note];
        const head = h("tr", headers.map((header) => h("th", { scope: "col" }, header)));
        table.replaceChildren(h("thead", head), h("tbody", rows.map((row) => row.element)));
      }
      view.rows.forEach((row, at) => rows[at].update(row));
    },
  };
}
