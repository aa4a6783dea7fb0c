// A text with its picture. It stays in view, where the child left it, while its questions are answered.
import { button, h, picture, word } from "../dom.js";
import { withFixedSpaces } from "../liaisons.js";

const [LARGEST_PX, SMALLEST_PX] = [38, 19];

// The panel is drawn again at each touch, and a new element starts at its top.
let scrolledTo = 0;
let wasReading = false;

/** As large as lets the whole text show. Only one that is too long even for the smallest print scrolls. @param {HTMLElement} story */
function fit(story) {
  for (let size = LARGEST_PX; size >= SMALLEST_PX; size -= 1) {
    story.style.fontSize = `${size}px`;
    if (story.scrollHeight <= story.clientHeight) break;
  }
  story.scrollTop = scrolledTo;
}

/** @param {import("./host.js").Passage} passage */
function story({ title, lines }) {
  /** @type {HTMLElement} */
  const element = h(".story.read", { lang: "fr", tabindex: 0, "data-id": "story" }, h("h2", withFixedSpaces(title)), lines.map((line) => h("p", withFixedSpaces(line))));
  element.addEventListener("scroll", () => element.isConnected && (scrolledTo = element.scrollTop));
  const sizes = new ResizeObserver(() => (element.isConnected ? fit(element) : sizes.disconnect()));
  sizes.observe(element);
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
