// Bars or curves, on a grid where every point of energy has its line.

/**
 * @typedef {[player: number, turn: number]} Cell
 * @typedef {[player: number, values: (number | null)[]]} Series
 *
 * @typedef {object} Figure what engine/exercises/figures.py describes
 * @property {number} top
 * @property {number} first
 * @property {"table" | "bars" | "curves"} drawn_as
 * @property {Series[]} series
 * @property {Series[]} table
 * @property {Cell[]} blanks
 * @property {Cell[]} look
 * @property {string[]} players
 * @property {Record<string, string>} words
 *
 * @typedef {ReturnType<typeof gridOf>} Grid
 */

export const COLOURS = ["yellow", "blue", "red", "green"];
const MARKS = ["M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0", "M-7-7h14v14h-14z", "M0-10 9 6H-9z", "M0-10 10 0 0 10-10 0z"];
const [LEFT, TOP, BOTTOM] = [56, 46, 62];
const [LINE_OF_TEXT, ROOM_FOR_A_NAME] = [26, 118];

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

/** @param {string} kind @param {string} d */
export const path = (kind, d) => svg("path", { class: kind, d });

/** @param {string} kind @param {number} x @param {number} y the middle of the line @param {string | number} words */
const text = (kind, x, y, words) => svg("text", { class: kind, x, y, dy: "0.35em" }, String(words));

/** @param {number} player @param {number} x @param {number} y */
const mark = (player, x, y, scale = 1.15) => svg("path", { class: `mark ${COLOURS[player]}`, d: MARKS[player], transform: `translate(${x} ${y}) scale(${scale})` });

/** A player's mark, to stand beside their name. @param {number} player */
export const emblem = (player) => svg("svg", { class: "emblem", viewBox: "-12 -12 24 24", "aria-hidden": "true" }, mark(player, 0, 0, 1));

/** @param {Figure} figure @param {Cell} cell */
export const drawnValue = ({ series, first }, [player, turn]) => series.find(([whose]) => whose === player)?.[1][turn - first] ?? null;

/** Where things go. A narrow screen gets a narrow chart, so that its numbers stay large. @param {Figure} figure */
export function gridOf({ drawn_as, series, first, top }) {
  const areBars = drawn_as === "bars";
  const [width, height] = innerWidth < innerHeight ? [540, 500] : [940, 420];
  const right = width - (areBars ? 12 : ROOM_FOR_A_NAME);
  const columns = areBars ? series.length : series[0][1].length;
  const column = (right - LEFT) / (areBars ? columns : columns - 0.5);
  const row = (height - TOP - BOTTOM) / top;
  /** @param {Cell} cell */
  const x = ([player, turn]) => LEFT + column * (0.5 + (areBars ? series.findIndex(([whose]) => whose === player) : turn - first));
  /** @param {number} value */
  const y = (value) => height - BOTTOM - value * row;
  return { areBars, width, height, left: LEFT, right, column, row, x, y };
}

/** A bar or a point. @param {Grid} grid @param {Cell} cell @param {number} value */
export function shape({ areBars, column, x, y }, cell, value) {
  if (!areBars) return mark(cell[0], x(cell), y(value));
  const height = Math.max(3, y(0) - y(value));
  return svg("rect", { class: `bar-of ${COLOURS[cell[0]]}`, x: x(cell) - column * 0.28, y: y(value), width: column * 0.56, height });
}

/** Each label goes down until it is clear of the one above. @param {number[]} heights the highest first */
function keptApart(heights) {
  let lowest = -Infinity;
  return heights.map((height) => (lowest = Math.max(height, lowest + LINE_OF_TEXT)));
}

/** @param {Figure} figure @param {Grid} grid */
function energyAxis(figure, { left, right, row, y }) {
  const looked = isAStretch(figure) ? [] : figure.look.map((cell) => drawnValue(figure, cell) ?? 0);
  const lit = [...new Set(looked)].sort((one, other) => other - one);
  const heights = keptApart(lit.map(y));
  const isCovered = (/** @type {number} */ value) => heights.some((height) => Math.abs(height - y(value)) < LINE_OF_TEXT * 0.8);
  const every = [1, 2, 5].find((step) => step * row >= 17) ?? 10;
  const values = Array.from({ length: figure.top + 1 }, (_, value) => value);
  return [
    text("title from-left", 4, 15, figure.words.energy),
    ...values.map((value) => path(value % 5 ? "rule" : "rule strong", `M${left - 6} ${y(value)}H${right}`)),
    ...values.filter((value) => value % every === 0 && !isCovered(value)).map((value) => text("", left - 26, y(value), value)),
    ...lit.flatMap((value, rank) => litNumber(left - 26, heights[rank], value)),
    path("axis", `M${left} ${y(figure.top) - 10}V${y(0)}H${right}`),
  ];
}

/** @param {number} x @param {number} y @param {number} number */
const litNumber = (x, y, number) => [svg("rect", { class: "lit", x: x - 19, y: y - 13, width: 38, height: 26, rx: 13 }), text("title", x, y, number)];

/** @param {Figure} figure @param {Grid} grid */
function bars(figure, grid) {
  const { series, first, players, words } = figure;
  const drawn = series.flatMap(([player, [value]]) => {
    const [x, y] = [grid.x([player, first]), grid.y(0) + 22];
    const name = [mark(player, x - 34, y, 1), text("from-left", x - 19, y, players[player])];
    return value === null ? name : [shape(grid, [player, first], value), ...name];
  });
  return [...drawn, text("title", (grid.left + grid.right) / 2, grid.height - 12, `${words.turn} ${first}`)];
}

/** @param {Figure} figure @param {Grid} grid */
function turnAxis({ series, first, top, look, words }, { x, y, left, right, height }) {
  const turns = series[0][1].flatMap((_, at) => {
    const turn = first + at;
    const [across, down] = [x([0, turn]), y(0) + 24];
    const number = look.some((cell) => cell[1] === turn) ? litNumber(across, down, turn) : [text("", across, down, turn)];
    return [path("rule", `M${across} ${y(0) + 6}V${y(top)}`), ...number];
  });
  return [...turns, text("title", (left + right) / 2, height - 11, words.turn)];
}

/** @param {Grid} grid @param {number} first @param {Series} series */
export function line({ x, y }, first, [player, values]) {
  /** @param {number | null} value @param {number} at */
  const step = (value, at) => (value === null ? "" : `${at && values[at - 1] !== null ? "L" : "M"}${x([player, first + at])} ${y(value)}`);
  return values.map(step).join("");
}

/** @param {Figure} figure @param {Grid} grid */
function namesAtTheEnds({ series, players, top }, { right, y }) {
  const ends = series.map(([player, values]) => ({ player, height: y(values[values.length - 1] ?? top / 2) }));
  ends.sort((one, other) => one.height - other.height);
  const heights = keptApart(ends.map(({ height }) => height));
  return ends.map(({ player }, rank) => text(`title from-left named-curve ${COLOURS[player]}`, right + 28, heights[rank], players[player]));
}

/** Where two are equal, the dashes of the second lie on the wide line of the first, and their marks stand side by side. @param {Figure} figure @param {Grid} grid */
function curves(figure, grid) {
  const { series, first } = figure;
  const lines = series.map((one, rank) => path(`curve ${COLOURS[one[0]]} ${rank ? "dashed" : series.length > 1 ? "wide" : ""}`, line(grid, first, one)));
  const marks = series.flatMap(([player, values]) =>
    values.flatMap((value, at) => {
      const equals = series.filter(([, others]) => others[at] === value).map(([whose]) => whose);
      const aside = (equals.indexOf(player) - (equals.length - 1) / 2) * 18;
      return value === null ? [] : [mark(player, grid.x([player, first + at]) + aside, grid.y(value))];
    }),
  );
  return [...lines, ...marks, ...namesAtTheEnds(figure, grid), ...(series.length > 1 ? legend(figure, grid) : [])];
}

/** @param {Figure} figure @param {Grid} grid */
function legend({ series, players }, { right }) {
  return series.flatMap(([player], rank) => {
    const x = right - (series.length - rank) * 150 + 20;
    return [path(`curve ${COLOURS[player]} ${rank ? "dashed" : "wide"}`, `M${x} 15h60`), mark(player, x + 30, 15), text("from-left", x + 70, 15, players[player])];
  });
}

/** Whether what matters is how a curve goes over several turns, and not its values. @param {Figure} figure */
const isAStretch = ({ look, blanks }) => blanks.length === 0 && new Set(look.map(([, turn]) => turn)).size > 1;

/** The way that a finger takes: up from the turn, then across to the number. @param {Figure} figure @param {Grid} grid */
function guides(figure, { areBars, left, column, x, y }) {
  return figure.look.flatMap((cell) => {
    const height = y(drawnValue(figure, cell) ?? 0);
    const start = areBars ? `M${x(cell) + column * 0.28} ${height}` : `M${x(cell)} ${y(0)}V${height}`;
    const ring = areBars ? [] : [svg("circle", { class: "ring", cx: x(cell), cy: height, r: 20 })];
    return [...ring, path("guide", `${start}H${left}`), path("arrow", `M${left - 4} ${height}l14-8v16z`)];
  });
}

/** @param {Figure} figure @param {Grid} grid */
const whereToLook = (figure, grid) => (isAStretch(figure) ? [path("stretch", line(grid, figure.first, figure.series[0]))] : guides(figure, grid));

/** What the picture shows, for a screen reader. @param {Figure} figure */
function told({ series, first, players, words }) {
  /** @param {Series} one */
  const tell = ([player, values]) => `${players[player]}, ${values.map((value, at) => `${words.turn} ${first + at} : ${value ?? "?"}`).join(", ")}`;
  return `${words.energy}. ${series.map(tell).join(". ")}.`;
}

/** @param {Figure} figure @param {Grid} grid */
export function plot(figure, grid) {
  const look = whereToLook(figure, grid);
  const layers = grid.areBars ? [...bars(figure, grid), ...look] : [...turnAxis(figure, grid), ...look, ...curves(figure, grid)];
  const drawing = svg("g", { role: "img", "aria-label": told(figure) }, ...energyAxis(figure, grid), ...layers);
  return svg("svg", { class: "plot", viewBox: `0 0 ${grid.width} ${grid.height}` }, drawing);
}
