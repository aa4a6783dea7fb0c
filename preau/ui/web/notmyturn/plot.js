// A small line chart on which every turn and every point of energy has its line.

/**
 * @typedef {[first: number, top: number, curves: [player: number | null, values: (number | null)[]][]]} Chart
 * @typedef {{ width: number, height: number, look: number[], names: string[], texts: Record<string, string> }} Settings
 */

const COLOURS = ["yellow", "blue", "red", "green"];
const MARKS = ["M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0", "M-7-7h14v14h-14z", "M0-9 9 7H-9z", "M0-9 9 0 0 9-9 0z"];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 20, 40, 46];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number | null} player @param {number} x @param {number} y */
export const mark = (player, x, y, scale = 1) => svg("path", { class: `mark ${COLOURS[player ?? -1] ?? ""}`, d: MARKS[player ?? 0], transform: `translate(${x} ${y}) scale(${scale})` });

/** @param {Chart} chart @param {Settings} settings */
export function plot([first, top, curves], { width, height, look, names, texts }) {
  const turns = curves[0][1].map((_, at) => first + at);
  const column = (width - LEFT - RIGHT) / (turns.length - 1);
  const row = (height - TOP - BOTTOM) / top;
  const x = (/** @type {number} */ turn) => LEFT + (turn - first) * column;
  const y = (/** @type {number} */ value) => height - BOTTOM - value * row;
  const scale = Math.min(1, column / 30, row / 16);
  const told = curves.map(([player, values]) => `${names[player ?? -1] ?? ""} ${values.map((value, at) => `${texts.turn} ${first + at} : ${value ?? "?"}`).join(", ")}`);
  const drawing = svg("g", { role: "img", "aria-label": told.join(". ") });
  const band = Math.min(column * 0.8, 40);

  for (const turn of look) drawing.append(svg("rect", { class: "look", x: x(turn) - band / 2, y: TOP - 10, width: band, height: height - TOP - 10, rx: 6 }));
  for (const turn of turns) {
    drawing.append(svg("path", { class: "rule", d: `M${x(turn)} ${y(0)}V${y(top)}` }));
    if (column >= 15 || turn % 2 === 0) drawing.append(svg("text", { x: x(turn), y: y(0) + 23, "font-size": Math.min(16, Math.max(11, column * 0.62)) }, String(turn)));
  }
  for (let value = 0; value <= top; value++) {
    drawing.append(svg("path", { class: value % 5 ? "rule" : "rule strong", d: `M${LEFT} ${y(value)}H${width - RIGHT}` }));
    if (row >= 11 || value % 2 === 0) drawing.append(svg("text", { x: 14, y: y(value) + 5, "font-size": Math.min(16, Math.max(11, row * 0.9)) }, String(value)));
  }
  drawing.append(svg("text", { class: "side", x: 2, y: 17 }, texts.energy), svg("text", { x: (LEFT + width) / 2, y: height - 4 }, texts.turn));

  curves.forEach(([player, values], rank) => {
    const path = values.map((value, at) => (value === null ? "" : `${at && values[at - 1] !== null ? "L" : "M"}${x(first + at)} ${y(value)}`));
    drawing.append(svg("path", { class: `curve ${COLOURS[player ?? -1] ?? ""}`, d: path.join("") }));
    const left = 82 + rank * Math.min(90, (width - 76) / 4);
    if (player !== null) drawing.append(mark(player, left, 12, 0.85), svg("text", { class: "side", x: left + 11, y: 17 }, names[player]));
  });
  curves.forEach(([player, values], rank) =>
    values.forEach((value, at) => {
      // Equal points stand side by side.
      const same = curves.flatMap(([, others], other) => (others[at] === value ? [other] : []));
      const aside = (same.indexOf(rank) - (same.length - 1) / 2) * Math.min(11, column / 4.5);
      if (value !== null) drawing.append(mark(player, x(first + at) + aside, y(value), scale * (same.length > 1 ? 0.8 : 1)));
    }),
  );
  const element = svg("svg", { class: "plot", viewBox: `0 0 ${width} ${height}`, width, height }, drawing);
  const valueAt = (/** @type {number} */ clientY) => Math.round((height - BOTTOM - clientY + element.getBoundingClientRect().top) / row);
  return { element, x, y, column, valueAt };
}
