// A patient's written work, at the therapist's computer: the questions of a class's practice, then the score.
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { silence } from "../speaker.js";
import { questionScene } from "./question.js";

/**
 * @typedef {object} View what is sent beside the question
 * @property {"question" | "end"} step
 * @property {boolean} isForAnAdult
 * @property {string} contrast
 * @property {number} answers
 * @property {number} items
 * @property {number} [right] at the end
 */

/** @param {HTMLElement} root @param {import("./pad.js").Send} send @param {(event: { do: string }) => void} tellThePage */
export async function mount(root, send, tellThePage) {
  await styles("practice/practice", "practice/pad", "practice/written");
  const question = await questionScene(send);
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [top, pad, end] = [h(".top"), h(".practice-pad"), h(".scene.end")];
  root.className = "preau written-work";
  root.tabIndex = -1;
  root.append(top, pad, notice.element);
  const focus = () => root.focus({ preventScroll: true });
  // After a click, the keys go back to the question instead of staying on the button.
  root.addEventListener("click", ({ detail }) => detail && focus());

  const stopKeys = listenToKeys(root, (/** @type {string} */ key, /** @type {KeyboardEvent} */ event) => {
    // The top row of a French keyboard gives digits only with Shift.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    return question.element.isConnected ? question.press?.(digit ?? key) : undefined;
  });

  /** @param {View} view @param {import("./pad.js").Around} around */
  function drawTheEnd(view, { texts, icons }) {
    redraw(end, [view, texts.another_series], () => [
      !view.isForAnAdult && picture(icons.star),
      h("p", { role: "status" }, fill(texts.series_score, view)),
      button("again", texts.another_series, () => tellThePage({ do: "again" }), { class: "primary" }),
    ]);
  }

  return {
    /** @param {import("./pad.js").Around & { view: View, notice?: string }} data */
    update({ view, notice: message, ...around }) {
      root.classList.toggle("plain", view.isForAnAdult);
      redraw(top, [view.contrast, view.answers, around.texts.back_to_the_record], () => [
        h("b", view.contrast),
        h("span.count", `${view.answers} / ${view.items}`),
        button("quit", around.texts.back_to_the_record, () => tellThePage({ do: "quit" })),
      ]);
      const scene = view.step === "end" ? end : question.element;
      if (!scene.isConnected) pad.replaceChildren(scene);
      if (view.step === "end") {
        question.leave();
        drawTheEnd(view, around);
      } else question.update(view, around);
      notice.show(message);
      if (document.activeElement === document.body) focus();
    },
    focus,
    unmount() {
      question.leave();
      silence();
      stopKeys();
    },
  };
}
