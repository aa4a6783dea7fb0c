// A class's spellings, week by week, with the marker "we are here".
import { button, fill, h, redraw, styles } from "../dom.js";

/**
 * @typedef {{ period: number, spellings: string[] }} Week
 * @typedef {object} View
 * @property {{ period: number, title: string }[]} periods
 * @property {Week[]} weeks
 * @property {number} now the place of this week in `weeks`
 * @property {Record<string, string>} finer those that can be taught apart, each with the one that otherwise covers it
 * @property {number} mostInAWeek
 * @property {boolean} hasAHeading
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * @param {HTMLElement} root
 * @param {(event: Record<string, unknown>) => void} send
 */
export async function mount(root, send) {
  await styles("reading/reading");
  root.className = "preau spellings-list";
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  let ordering = false;
  let held = "";

  /** @param {string} label */
  const weekOf = (label) => view.weeks.findIndex((week) => week.spellings.includes(label));

  /** @param {string} label */
  function hold(label) {
    held = label === held ? "" : label;
    draw();
  }

  /** @param {Record<string, unknown>} change what becomes of the spelling that is held */
  function drop(change) {
    send({ label: held, ...change });
    hold("");
  }

  /** @param {string} label */
  function press(label) {
    if (!ordering) send({ do: "here", label });
    else if (held && held !== label) drop({ do: "move", before: label, period: view.weeks[weekOf(label)].period });
    else hold(label);
  }

  function toggle() {
    ordering = !ordering;
    hold("");
  }

  function heading() {
    const { spellings } = view.weeks[view.now];
    const previous = view.weeks[view.now - 1]?.spellings[0];
    const next = view.weeks[view.now + 1]?.spellings[0];
    const add = () => send({ do: "join", label: next, other: spellings[0] });
    const addition = next && fill(texts.add_to_the_week, { label: next });
    return h(
      ".this-week",
      h("small", texts.this_week),
      h(
        "div",
        spellings.map((label) => h("strong", { lang: "fr" }, label)),
        next && spellings.length < view.mostInAWeek && button("add", fill(texts.add, { label: next }), add, { class: "add", title: addition, "aria-label": addition }),
      ),
      h(
        ".steps",
        button("previous-week", "‹", () => send({ do: "here", label: previous }), { disabled: !previous, title: texts.previous_week, "aria-label": texts.previous_week }),
        button("next-week", `${texts.next_week} ›`, () => send({ do: "here", label: next }), { class: "next", disabled: !next }),
      ),
    );
  }

  /** What can be done with the spelling that is held, besides moving it. */
  function actions() {
    const at = weekOf(held);
    const startsItsWeek = view.weeks[at]?.spellings[0] === held;
    const weekBefore = startsItsWeek ? view.weeks[at - 1]?.spellings : undefined;
    const isPlaced = at >= 0;
    return h(
      ".actions",
      weekBefore && button("join", fill(texts.join, { label: weekBefore.join(", ") }), () => drop({ do: "join", other: weekBefore[0] })),
      isPlaced && !startsItsWeek && button("split", texts.split, () => drop({ do: "split" })),
      isPlaced && held in view.finer && button("together", fill(texts.together, { label: view.finer[held] }), () => drop({ do: "together" })),
      !isPlaced && held && button("join", fill(texts.join, { label: view.finer[held] }), () => drop({ do: "join", other: view.finer[held] })),
    );
  }

  /** @param {string} label */
  function chip(label) {
    const at = weekOf(label);
    const isHere = at === view.now;
    const isTaught = at >= 0 && at < view.now;
    return button(`spelling-${label}`, label, () => (at < 0 ? hold(label) : press(label)), {
      class: isHere ? "here" : isTaught && "taught",
      "aria-current": isHere,
      "aria-pressed": ordering && label === held,
      lang: "fr",
    });
  }

  /** @param {{ period: number, title: string }} period */
  function periodRow({ period, title }) {
    const weeks = view.weeks.filter((week) => week.period === period);
    const last = ordering && button(`end-${period}`, texts.at_the_end, () => drop({ do: "move", before: "", period }), { disabled: !held });
    return h(".period", h("small", title), h("div", weeks.map((week) => h("span.week", week.spellings.map(chip))), last));
  }

  function waysBack() {
    return h(
      "p.help",
      h("span"),
      view.canRedo && button("redo-order", texts.redo, () => send({ do: "redo" })),
      view.canUndo && button("undo-order", texts.undo, () => send({ do: "undo" })),
    );
  }

  function help() {
    if (!ordering) return texts.click_here;
    return held ? texts.click_where : texts.click_which;
  }

  function draw() {
    const unplaced = Object.keys(view.finer).filter((label) => weekOf(label) < 0);
    redraw(root, [view, ordering, held, texts], () => [
      view.hasAHeading && heading(),
      h(
        "p.help",
        h("span", help()),
        button("order", texts[ordering ? "order_done" : "order"], toggle),
      ),
      ordering && actions(),
      view.periods.map(periodRow),
      (view.canUndo || view.canRedo) && waysBack(),
      ordering && unplaced.length > 0 && [h("p.help", texts.apart_help), h(".period", h("small", texts.apart), h("div", unplaced.map(chip)))],
    ]);
  }

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      ({ view, texts } = data);
      draw();
    },
  };
}
