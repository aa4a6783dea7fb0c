// A coloured text, to project or to copy. A click on a word, or between two, corrects the way that it is read.
import { button, h, noticeBar, redraw, styles } from "../dom.js";
import { arc, keepingLiaisonsWhole, withFixedSpaces } from "../liaisons.js";
import { copy, selectForCopying } from "./clipboard.js";
import { correction } from "./correction.js";

/**
 * @typedef {[text: string, colour: string, silent: boolean, highlighted: boolean]} Run
 * @typedef {[number: number | null, syllables: Run[][], elided: boolean, liaison: boolean]} Stretch
 * @typedef {[start: number, marks: string, liaison: "made" | "possible" | ""]} Word
 * @typedef {object} View
 * @property {string} subject
 * @property {Stretch[]} stretches
 * @property {Word[]} words
 * @property {import("./correction.js").Offer | null} offer
 * @property {{ arcs: boolean, wide: boolean, size: number }} style
 * @property {{ html: string, plain: string }} copied
 */

/** @param {Run} run */
const letters = ([text, colour, silent, highlighted]) => h("span", { style: `color:${colour}`, class: silent ? "mute" : highlighted && "lit" }, text);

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
  const [tools, page, fix, refused] = [h(".tools"), h("p.page", { lang: "fr", tabindex: 0 }), h(".fix"), h("p.refusal", { role: "alert" })];
  root.className = "preau text";
  root.append(tools, refused, page, fix, notice.element);
  // A double click would select the word, and hide its colours.
  page.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  root.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && view.offer) actOn(view.offer.start)({ do: "open", selects: false });
    if (key === "Enter" && target instanceof HTMLElement && target.matches(".unit")) target.click();
  });

  /** @param {number} start */
  function actOn(start) {
    const { subject } = view;
    return (/** @type {Record<string, unknown>} */ event) => send({ subject, start, selects: true, ...event });
  }

  async function copyAll() {
    const isCopied = await copy(view.copied);
    refused.textContent = isCopied ? "" : texts.not_copied;
    if (isCopied) notice.show(texts.copied);
    else selectForCopying(page, view.copied);
  }

  /** @param {number} factor */
  function enlarge(factor) {
    zoom = Math.min(4, Math.max(0.4, zoom * factor));
    root.style.setProperty("--zoom", String(zoom));
  }

  /** What lies between two words. A click on it adds or removes their liaison. @param {string} text @param {boolean} isLinked @param {Word} [before] */
  function gap(text, isLinked, before) {
    const canBeLinked = before?.[2] === "possible" && !/[\r\n]/.test(text);
    if (!before || !(isLinked || canBeLinked)) return withFixedSpaces(text);
    const act = actOn(before[0]);
    /** @type {HTMLElement} */
    const element = isLinked ? arc(text) : h("span.unlinked", text);
    element.title = isLinked ? texts.unlink : texts.link;
    element.onclick = () => act({ do: "liaison", isMade: !isLinked, selects: false });
    return element;
  }

  /** A first click on an ambiguous word gives its other reading. @param {Word} word @param {Run[][]} syllables @returns {HTMLElement} */
  function unit([start, marks, liaison], syllables) {
    const act = actOn(start);
    const isAmbiguous = marks.includes("ambiguous");
    const isWorthAStop = Boolean(liaison) || /guessed|ambiguous|other|corrected/.test(marks);
    const keyboard = isWorthAStop ? { role: "button", tabindex: 0 } : {};
    const attributes = { "data-id": `word-${start}`, class: marks, title: isAmbiguous && texts.other_reading, onclick: () => act({ do: isAmbiguous ? "other" : "open" }) };
    return h("span.unit", { ...attributes, ...keyboard }, syllables.map((runs) => h("span.syllable", runs.map(letters))));
  }

  function words() {
    /** @type {Run[]} */
    let carried = [];
    /** @type {Word | undefined} */
    let before;
    const parts = view.stretches.flatMap(([number, [first, ...rest], elided, isLinked]) => {
      // The l' of "l'ami" is drawn with the next word, unless none follows.
      const runs = [...carried, ...first];
      const left = carried;
      carried = elided ? runs : [];
      if (number === null) {
        const drawn = [...left.map(letters), gap(first[0][0], isLinked, before)];
        before = undefined;
        return drawn;
      }
      before = view.words[number];
      return elided ? [] : [unit(before, [runs, ...rest])];
    });
    return keepingLiaisonsWhole([...parts, ...carried.map(letters)]);
  }

  function drawTheOffer() {
    const { offer } = view;
    const liaison = view.words.find(([start]) => start === offer?.start)?.[2] ?? "";
    redraw(fix, [view.subject, offer, liaison, texts], () => offer && correction(offer, liaison, texts, actOn(offer.start)));
    page.querySelector(".selected")?.classList.remove("selected");
    if (offer) page.querySelector(`[data-id="word-${offer.start}"]`)?.classList.add("selected");
  }

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      if (data.view.copied.html !== view?.copied.html) {
        refused.textContent = "";
        page.oncopy = null;
      }
      ({ view, texts } = data);
      root.classList.toggle("arcs", view.style.arcs);
      root.classList.toggle("wide", view.style.wide);
      root.style.setProperty("--size", `${view.style.size}pt`);
      redraw(tools, texts, () => [
        button("project", texts.project, () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.())),
        button("copy", texts.copy, copyAll),
        button("smaller", "A−", () => enlarge(1 / 1.2), { class: "zoom", "aria-label": texts.smaller }),
        button("larger", "A+", () => enlarge(1.2), { class: "zoom", "aria-label": texts.larger }),
      ]);
      redraw(page, [view.subject, view.stretches, view.words, texts], words);
      drawTheOffer();
    },
  };
}
