// A text with its picture. It stays in view, where the child left it, while its questions are answered.
import { button, h, picture, word } from "../dom.js";
import { withFixedSpaces } from "../liaisons.js";

// The panel is drawn again at each touch, and a new element starts at its top.
let scrolledTo = 0;
let wasReading = false;

/** @param {import("./host.js").Passage} passage */
function story({ title, lines }) {
  const letters = lines.join(" ").length;
  const style = `--lines:${lines.length + 2};--root:${Math.sqrt(letters)}`;
  /** @type {HTMLElement} */
  const element = h(".story.read", { lang: "fr", style, tabindex: 0, "data-id": "story" }, h("h2", withFixedSpaces(title)), lines.map((line) => h("p", withFixedSpaces(line))));
  element.addEventListener("scroll", () => element.isConnected && (scrolledTo = element.scrollTop));
  queueMicrotask(() => (element.scrollTop = scrolledTo));
  return element;
}

/** @type {import("./host.js").Draw} */
export function draw({ passage, model, choices, answer }, { pick, enabled, selected, isReading = false }) {
  if (!passage) return null;
  if (isReading && !wasReading) scrolledTo = 0;
  wasReading = isReading;

  /** @param {import("./host.js").Face} face @param {number} place */
  function choice(face, place) {
    const isSetAside = answer !== null && place !== answer;
    return button(`choice-${place}`, word(face.letters), () => pick(place), {
      key: String(place + 1),
      class: place === answer ? "answer" : isSetAside && "faded",
      "aria-pressed": selected.includes(place),
      disabled: !enabled || isSetAside,
    });
  }

  const question = withFixedSpaces(model?.letters.map(([text]) => text).join("") ?? "");
  return h(
    ".passage",
    story(passage),
    h(".beside", passage.picture && h(".drawing", picture(passage.picture)), !isReading && h(".asking", h("p.ask", { lang: "fr" }, question), choices.map(choice))),
  );
}
