// What was taken from a list and what was left out. One click moves a line to the other side.
import { button, h, redraw, styles } from "../dom.js";

/**
 * @typedef {{ id: string, text: string, note: string }} Line
 * @typedef {{ title: string, help: string, taken: boolean, lines: Line[], more: string }} Side
 */

/**
 * @param {HTMLElement} root
 * @param {(event: { id: string, take: boolean }) => void} send
 */
export async function mount(root, send) {
  await styles("workshop/workshop");
  root.className = "preau lines";

  /** @param {Side} side */
  function draw({ title, help, taken, lines, more }) {
    /** @param {Line} line */
    const chip = ({ id, text, note }) =>
      button(`line-${id}`, [h("span.text", text), note && h("small", note), h("b", { "aria-hidden": true }, taken ? "✕" : "+")], () => send({ id, take: !taken }));
    return h(taken ? "section.taken" : "section.left", h("p", h("b", title), " ", h("small", help)), h(".chips", lines.map(chip), more && h("small", more)));
  }

  return {
    /** @param {{ view: Side[] }} data */
    update: ({ view }) => redraw(root, view, () => view.map(draw)),
  };
}
