// The bars or the points that a child places on a chart, by touch, by dragging or with the keyboard.
import { COLOURS, drawnValue, line, path, shape, svg } from "./plot.js";

/**
 * @typedef {import("./plot.js").Figure} Figure
 * @typedef {import("./plot.js").Grid} Grid
 */

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
const OVERHANG = 16;

/** The value given to each blank, or null. @param {Figure} figure @param {number[]} selected */
function placedValues({ blanks, top }, selected) {
  return blanks.map((_, blank) => {
    const place = selected.find((one) => Math.floor(one / (top + 1)) === blank);
    return place === undefined ? null : place % (top + 1);
  });
}

/** A cross where each wrong value was put. @param {Figure} figure @param {Grid} grid @param {number[]} selected */
export function misplaced(figure, { x, y }, selected) {
  return placedValues(figure, selected).flatMap((value, blank) => {
    const cell = figure.blanks[blank];
    if (value === null || value === drawnValue(figure, cell)) return [];
    const cross = `M${x(cell) - 9} ${y(value) - 9}l18 18m0-18l-18 18`;
    return [path("under-cross", cross), path("cross", cross)];
  });
}

/** @param {Figure} figure @param {Grid} grid @param {import("./host.js").Stage} stage */
export function sliders(figure, grid, { pick, enabled, selected }) {
  const { top, first, blanks, players, words } = figure;
  const picked = placedValues(figure, selected);
  // While a finger is down, what is seen is ahead of what is picked.
  const seen = [...picked];
  const [player, drawn] = figure.series[0];
  const joining = path(`curve joining ${COLOURS[player]}`, "");

  function join() {
    const values = drawn.map((value, at) => value ?? seen[blanks.findIndex(([, turn]) => turn === first + at)]);
    if (!grid.areBars) joining.setAttribute("d", line(grid, first, [player, values]));
  }

  /** @param {import("./plot.js").Cell} cell @param {number} blank */
  function slider(cell, blank) {
    const [x, width] = [grid.x(cell), Math.min(grid.column * 0.8, grid.areBars ? Infinity : 84)];
    const [ceiling, floor] = [grid.y(top) - OVERHANG, grid.y(0) + OVERHANG / 2];
    const band = svg("rect", { class: "band", x: x - width / 2, y: ceiling, width, height: floor - ceiling, rx: 10 });
    // It reaches below the axis, so that 0 is as easy to touch as any value.
    const reach = svg("rect", { class: "reach", x: x - grid.column / 2, y: ceiling, width: grid.column, height: floor - ceiling + 2 * OVERHANG });
    const held = svg("g", { class: "held" });
    const name = `${players[cell[0]]}, ${words.turn} ${cell[1]}`;
    const range = { "aria-orientation": "vertical", "aria-valuemin": 0, "aria-valuemax": top };
    const element = svg("g", { role: "slider", "data-id": `blank-${blank}`, "aria-label": name, "aria-disabled": String(!enabled), ...range }, band, held, reach);

    /** @param {number | null} wanted */
    function show(wanted) {
      const value = wanted === null ? null : Math.max(0, Math.min(top, wanted));
      seen[blank] = value;
      element.setAttribute("aria-valuenow", String(value ?? 0));
      element.setAttribute("aria-valuetext", String(value ?? "?"));
      if (value === null) held.replaceChildren(svg("text", { class: "unplaced", x, y: (ceiling + floor) / 2 }, "?"));
      else held.replaceChildren(path("level", `M${x} ${grid.y(value)}H${grid.left}`), shape(grid, cell, value));
      join();
    }

    function keep() {
      const [before, now] = [picked[blank], seen[blank]];
      if (before === now) return;
      picked[blank] = now;
      for (const value of [before, now]) if (value !== null) pick(blank * (top + 1) + value);
    }

    /** @param {PointerEvent} event */
    function follow({ clientY }) {
      const box = band.getBoundingClientRect();
      const height = ceiling + ((clientY - box.top) / box.height) * (floor - ceiling);
      show(Math.round((grid.y(0) - height) / grid.row));
    }

    /** @param {string} key */
    function valueFor(key) {
      if (key in STEPS) return (seen[blank] ?? 0) + STEPS[key];
      if (/^\d$/.test(key)) return Number(key);
      return { Home: 0, End: top, Backspace: null, Delete: null }[key];
    }

    show(picked[blank]);
    if (!enabled) return element;
    element.setAttribute("tabindex", "0");
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      follow(event);
    });
    element.addEventListener("pointermove", (event) => element.hasPointerCapture(event.pointerId) && follow(event));
    element.addEventListener("pointerup", keep);
    element.addEventListener("pointercancel", keep);
    element.addEventListener("keydown", (event) => {
      const value = valueFor(event.key);
      if (value === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      show(value);
      keep();
    });
    return element;
  }

  return [joining, ...blanks.map(slider)];
}
