// A coloured text, to project or to copy. A click on a marked word corrects it.
import { button, h, noticeBar, redraw, styles } from "../dom.js";

/**
 * @typedef {[text: string, colour: string, silent: boolean, highlighted: boolean]} Run
 * @typedef {[number: number | null, syllables: Run[][], elided: boolean]} Stretch
 * @typedef {{ text: string, note: string, typed: boolean, ways: { sounds: string, label: string }[] }} Doubt
 * @typedef {object} View
 * @property {Stretch[]} stretches
 * @property {Record<number, string>} marks
 * @property {{ number: number, doubt: Doubt } | null} open
 * @property {{ arcs: boolean, wide: boolean, size: number }} style
 * @property {string} html
 * @property {string} text
 */

/**
 * @param {HTMLElement} root
 * @param {(event: Record<string, unknown>) => void} send
 */
export async function mount(root, send) {
  await styles("reading/reading");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  let zoom = 1;
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [tools, fix, page] = [h(".tools"), h(".fix"), h("p.page", { lang: "fr", tabindex: 0 })];
  root.className = "preau text";
  root.append(tools, fix, page, notice.element);

  // The clipboard's own interface is missing over plain HTTP.
  function copy() {
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/html", view.html);
      event.clipboardData?.setData("text/plain", view.text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    notice.show(document.execCommand("copy") ? texts.copied : texts.not_copied);
    document.removeEventListener("copy", fill);
  }

  /** @param {number} factor */
  function enlarge(factor) {
    zoom = Math.min(4, Math.max(0.4, zoom * factor));
    root.style.setProperty("--zoom", String(zoom));
  }

  /** @param {Run} run */
  const letters = ([text, colour, silent, highlighted]) => h("span", { style: `color:${colour}`, class: silent ? "mute" : highlighted && "lit" }, text);

  function words() {
    /** @type {Run[]} */
    let carried = [];
    return view.stretches.map(([number, syllables, elided]) => {
      if (number === null) return syllables[0][0][0].replace(/ (?=[?!:;»])/g, "\u00a0");
      if (elided) {
        carried = [...carried, ...syllables[0]];
        return "";
      }
      const drawn = syllables.map((runs, at) => h("span.syllable", [...(at ? [] : carried), ...runs].map(letters)));
      carried = [];
      const mark = view.marks[number] ?? "";
      if (!/guessed|ambiguous|other/.test(mark)) return h("span.unit", { class: mark }, drawn);
      return button(`word-${number}`, drawn, () => send({ do: "open", number }), { class: `unit ${mark}` });
    });
  }

  function correction() {
    if (!view.open) return null;
    const { number, doubt } = view.open;
    const field = h("input", { type: "text", maxlength: 80, autocorrect: "off", autocapitalize: "off", spellcheck: "false", "aria-label": texts.type_sounds, placeholder: texts.type_sounds });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      send({ do: "type", number, typed: field.value });
    };
    return [
      h("p", h("b", doubt.text), ` · ${doubt.note}`),
      doubt.ways.map(({ sounds, label }, at) => button(`way-${at}`, label, () => send({ do: "choose", number, sounds }))),
      doubt.typed && h("form", { onsubmit: submit }, field, h("button", texts.keep)),
      button("close", texts.close, () => send({ do: "open", number: null })),
    ];
  }

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      ({ view, texts } = data);
      root.classList.toggle("arcs", view.style.arcs);
      root.classList.toggle("wide", view.style.wide);
      root.style.setProperty("--size", `${view.style.size}pt`);
      redraw(tools, texts, () => [
        button("project", texts.project, () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.())),
        button("copy", texts.copy, copy),
        button("smaller", "A−", () => enlarge(1 / 1.2), { class: "zoom", "aria-label": texts.smaller }),
        button("larger", "A+", () => enlarge(1.2), { class: "zoom", "aria-label": texts.larger }),
      ]);
      redraw(fix, view.open, correction);
      redraw(page, [view.stretches, view.marks], words);
    },
  };
}
