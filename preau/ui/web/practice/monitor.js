// The teacher's own view of a class at work: who is working, who is stuck, and who is only tapping.
import { button, fill, h, noticeBar, redraw, styles } from "../dom.js";
import { badge } from "./badge.js";

/**
 * @typedef {import("./badge.js").Badge & { state: string, answers?: number, right?: number, stumblesOn?: string[], tablet?: number, doing?: string }} Child
 */

const IN_NEED = ["stuck", "tapping", "aside"];

/** @param {HTMLElement} root @param {import("./pad.js").Send} send */
export async function mount(root, send) {
  await styles("practice/practice", "practice/desk");
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [summary, cards] = [h("p.summary", { role: "status" }), h(".cards")];
  root.className = "preau practice-monitor";
  root.append(summary, cards, notice.element);

  /** @param {Child} child @param {Record<string, string>} texts */
  function card(child, texts) {
    const { state, answers, right, stumblesOn = [], tablet, doing } = child;
    const free = () => send({ do: "free", child: child.child });
    return [
      h(".who", badge(child)),
      h("p.state", { title: doing }, texts[state], tablet ? button(`free-${child.child}`, fill(texts.free, { n: tablet }), free, { title: texts.free_help }) : null),
      h("p", answers ? fill(texts.answers, { right, answers }) : "", stumblesOn.length > 0 && h("b", fill(texts.stumbles_on, { spellings: stumblesOn.join(", ") }))),
    ];
  }

  return {
    /** @param {{ view: { children: Child[] }, texts: Record<string, string>, notice?: string }} data */
    update({ view: { children }, texts, notice: message }) {
      notice.show(message);
      const inNeed = children.filter(({ state }) => IN_NEED.includes(state)).map(({ name }) => name);
      summary.textContent = inNeed.length ? fill(texts.need_you, { names: inNeed.join(", ") }) : texts.nobody_needs_you;
      summary.classList.toggle("urgent", inNeed.length > 0);
      while (cards.children.length > children.length) cards.lastElementChild?.remove();
      children.forEach((child, at) => {
        const section = cards.children[at] ?? cards.appendChild(h("section"));
        section.className = child.state;
        redraw(section, [child, texts], () => card(child, texts));
      });
    },
  };
}
