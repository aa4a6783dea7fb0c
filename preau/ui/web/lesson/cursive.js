// Cursive on Seyès lines. The lines run past the text, to fill whatever box it is given.

// One interline is the font's x-height, which is half an em.
const INTERLINE = 10;
const LINES_IN_A_SQUARE = 4;
// Letters that stay on the first interline, and those that hang under the line.
const ALL_SHORT = /^[acegjmnopqrsuvwxyzçœ ]+$/;
const HANGING = /[fgjpqyzçGJYZ]/;
const LETTER_WIDTH = 13;
const MARGINS = 24;
const FAR = 600;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} text */
export function onSeyesLines(text) {
  const width = MARGINS + LETTER_WIDTH * (text.length + (text.match(/[mwA-Z]/g)?.length ?? 0));
  const above = (ALL_SHORT.test(text) ? 2.4 : 3.5) * INTERLINE;
  const below = (HANGING.test(text) ? 2.4 : 1.2) * INTERLINE;
  const places = Array.from({ length: 6 * LINES_IN_A_SQUARE }, (_, at) => at - 3 * LINES_IN_A_SQUARE);
  const lines = places.map((at) => svg("path", { d: `M${-FAR} ${at * INTERLINE}H${FAR}`, class: at % LINES_IN_A_SQUARE ? "thin" : "thick" }));
  const written = svg("text", { "font-size": 2 * INTERLINE, "text-anchor": "middle", translate: "no" }, text);
  return svg("svg", { class: "seyes", viewBox: `${-width / 2} ${-above} ${width} ${above + below}`, role: "img", "aria-label": text }, ...lines, written);
}
