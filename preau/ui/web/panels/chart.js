// A question on a table, on bars or on curves: the figure, what can be answered, and then the correction.
import { button, h } from "../dom.js";
import { misplaced, sliders } from "./blanks.js";
import { emblem, gridOf, plot } from "./plot.js";

/**
 * @typedef {import("./plot.js").Figure} Figure
 * @typedef {import("./host.js").Shown} Shown
 * @typedef {import("./host.js").Stage} Stage
 */

/** @param {Figure} figure @param {number} player */
const named = ({ players }, player) => h("span.player", emblem(player), players[player]);

/** A row for each player. Where to look is a cell, with the row and the column that lead to it. @param {Figure} figure */
function tableByTurn(figure) {
  const { table, first, look, words } = figure;
  const turns = table[0][1].map((_, at) => first + at);
  const isLitTurn = (/** @type {number} */ turn) => look.some((cell) => cell[1] === turn);
  const isLitPlayer = (/** @type {number} */ player) => table.length > 1 && look.some((cell) => cell[0] === player);

  /** @param {number} player @param {number} turn */
  function light(player, turn) {
    if (look.some((cell) => cell[0] === player && cell[1] === turn)) return "found";
    return (isLitPlayer(player) || isLitTurn(turn)) && "leading";
  }

  /** @param {import("./plot.js").Series} series */
  function row([player, values]) {
    const cells = values.map((value, at) => h("td", { class: light(player, first + at) }, String(value ?? "")));
    return h("tr", h("th", { scope: "row", class: isLitPlayer(player) && "leading" }, named(figure, player)), cells);
  }

  const titles = turns.map((turn) => h("th", { scope: "col", class: isLitTurn(turn) && "leading" }, `${words.turn} ${turn}`));
  return h("table", h("thead", h("tr", h("th", { scope: "col" }, words.energy), titles)), h("tbody", table.map(row)));
}

/** One turn, with the players in the order of their bars. @param {Figure} figure */
function tableOfOneTurn(figure) {
  const { table, first, look, words } = figure;
  const titles = table.map(([player]) => h("th", { scope: "col" }, named(figure, player)));
  const cells = table.map(([player, [value]]) => h("td", { class: look.some((cell) => cell[0] === player) && "found" }, String(value ?? "")));
  const row = h("tr", h("th", { scope: "row" }, `${words.turn} ${first}`), cells);
  return h("table", h("thead", h("tr", h("th", { scope: "col" }, words.energy), titles)), h("tbody", row));
}

/** @param {Figure} figure @param {boolean} isCorrected @param {Stage} stage */
function drawing(figure, isCorrected, stage) {
  const grid = gridOf(figure);
  const element = plot(figure, grid);
  if (figure.blanks.length > 0) element.append(...(isCorrected ? misplaced(figure, grid, stage.selected) : sliders(figure, grid, stage)));
  return element;
}

/** @param {Figure} figure @param {Shown} shown @param {Stage} stage */
function answers(figure, { choices, answer }, { pick, enabled, selected }) {
  /** @param {import("./host.js").Face} face @param {number} place */
  function choice({ label, letters }, place) {
    const player = figure.players.indexOf(label);
    const content = player >= 0 ? named(figure, player) : label || letters.map(([text]) => text).join("");
    const isSetAside = answer !== null && place !== answer;
    const verdict = place === answer ? "correct" : isSetAside && (selected.includes(place) ? "mistaken" : "set-aside");
    return button(`choice-${place}`, content, () => pick(place), { class: verdict, "aria-pressed": selected.includes(place), disabled: !enabled || isSetAside });
  }

  const areNumbers = choices.every((face) => !face.label);
  const areStories = !areNumbers && choices.every((face) => !figure.players.includes(face.label));
  return h(".chart-choices", { class: areNumbers ? "of-numbers" : areStories && "of-stories" }, choices.map(choice));
}

/** Its room is kept from the start, so that the figure stays still. @param {Figure} figure @param {Shown} shown @param {Stage} stage */
function foot({ words, drawn_as }, { answer, explanation, slots }, { pick, enabled }) {
  if (answer === null) return h(".chart-foot", slots > 0 && enabled && h("p.how-to", drawn_as === "bars" ? words.place_bars : words.place_points));
  const next = enabled && button("next", words.next, () => pick(answer), { class: "primary go-on" });
  return h(".chart-foot", h("p.explanation", { role: "status" }, explanation), next);
}

/** @type {import("./host.js").Draw} */
export function draw(shown, stage) {
  const { figure } = shown;
  if (!figure) return null;
  const isATable = figure.drawn_as === "table";
  const tableBeside = !isATable && figure.table.length > 0 && (figure.drawn_as === "bars" ? tableOfOneTurn(figure) : tableByTurn(figure));
  return h(
    ".chart-question",
    { "data-drawn-as": figure.drawn_as },
    tableBeside && h(".chart-values", tableBeside),
    h(".chart-figure", isATable ? tableByTurn(figure) : drawing(figure, shown.answer !== null, stage)),
    figure.blanks.length === 0 && answers(figure, shown, stage),
    foot(figure, shown, stage),
  );
}
