// The teacher's own screen for slates: who missed each item. It follows the projector.
import { button, fill, h, listenToKeys, noticeBar, redraw, styles } from "../dom.js";
import { wayCard } from "./ways.js";

/**
 * @typedef {{ seat: number, name: string, away: boolean }} Child
 * @typedef {object} Row
 * @property {number} at
 * @property {import("./ways.js").Way} way
 * @property {string} item
 * @property {string} answer
 * @property {number | null} fingers
 * @property {string} instruction
 * @property {number[]} missed
 * @property {boolean} credited
 *
 * @typedef {object} View what engine/practice/slates/marking.py sends
 * @property {Child[]} children
 * @property {Row[]} rows
 * @property {number | null} current
 * @property {boolean} canCreditAll
 * @property {boolean} canUndo
 */

/**
 * @param {HTMLElement} root
 * @param {(command: Record<string, unknown>) => void} send
 */
export async function mount(root, send) {
  await styles("slates/ways", "slates/marks");
  const notice = noticeBar();
  /** @type {HTMLElement} */
  const sheet = h(".sheet");
  root.className = "preau slate-marks";
  root.append(sheet, notice.element);
  /** @type {View} */
  let view = { children: [], rows: [], current: null, canCreditAll: false, canUndo: false };
  /** @type {Record<string, string>} */
  let texts = {};
  /** The place, among the rows, of the one that is being marked. */
  let chosen = 0;
  let isTakingAttendance = false;

  /** @param {number} place */
  function choose(place) {
    if (view.rows[place]) chosen = place;
    isTakingAttendance = false;
    draw();
  }

  function toggleAttendance() {
    isTakingAttendance = !isTakingAttendance;
    draw();
  }

  /** @param {Row} row */
  const credit = (row) => send({ do: "credit", item: row.at, on: !row.credited });
  const creditAll = () => send({ do: "credit_all" });
  const undo = () => send({ do: "undo" });

  /** @param {Row} row @param {number} place */
  function tab(row, place) {
    const tally = [row.missed.length > 0 && h("b", `✗${row.missed.length}`), row.credited && h("i", "✓")];
    return button(`row-${place}`, [h("span", row.at + 1), h("small", tally)], () => choose(place), {
      title: `${fill(texts.question, { n: row.at + 1 })} · ${row.item}`,
      "aria-pressed": place === chosen && !isTakingAttendance,
    });
  }

  /** @param {Row} row */
  function expected({ fingers, answer }) {
    if (fingers === null) return fill(texts.to_write, { answer });
    return fingers === 1 ? texts.finger : fill(texts.several_fingers, { n: fingers });
  }

  /** @param {Row} row */
  function heading(row) {
    return h(
      ".heading",
      button("previous", "←", () => choose(chosen - 1), { "aria-label": texts.previous, disabled: chosen === 0 }),
      wayCard(row.way, texts),
      h("p", h("strong", { lang: "fr" }, row.item), " ", h("span", expected(row)), h("small", row.instruction)),
      button("following", "→", () => choose(chosen + 1), { "aria-label": texts.following, disabled: chosen === view.rows.length - 1 }),
    );
  }

  /** @param {Row} row */
  function marking(row) {
    /** @param {Child} child */
    function name({ seat, name: label, away }) {
      const missed = row.missed.includes(seat);
      return button(`child-${seat}`, label, () => send({ do: "mark", item: row.at, seat, on: !missed }), { "aria-pressed": missed, disabled: away });
    }
    return [
      heading(row),
      h("p.help", texts.who_missed),
      h(".names.missing", { class: row.credited && "credited" }, view.children.map(name)),
      button("credit", texts.credit, () => credit(row), { class: row.credited ? "credit" : "credit primary", key: "A", "aria-pressed": row.credited }),
      h("p.help", row.credited ? texts.credited : texts.not_credited),
    ];
  }

  function attendance() {
    /** @param {Child} child */
    const name = ({ seat, name: label, away }) => button(`away-${seat}`, label, () => send({ do: "away", seat, on: !away }), { "aria-pressed": away });
    return [h("p", texts.who_was_away), h(".names", view.children.map(name))];
  }

  function content() {
    const row = view.rows[chosen];
    if (!view.children.length) return h("p.waiting", texts.nobody);
    if (!row) return h("p.waiting", texts.waiting);
    const away = view.children.filter((child) => child.away).length;
    return [
      h(".rows", { role: "group", "aria-label": texts.questions }, view.rows.map(tab)),
      isTakingAttendance ? attendance() : marking(row),
      h(
        ".tools",
        button("credit_all", texts.credit_all, creditAll, { key: "T", disabled: !view.canCreditAll }),
        button("undo", texts.undo, undo, { disabled: !view.canUndo }),
        button("attendance", fill(texts.away, { n: away }), toggleAttendance, { "aria-pressed": isTakingAttendance }),
      ),
    ];
  }

  function draw() {
    redraw(sheet, [view, texts, chosen, isTakingAttendance], content);
  }

  /** @param {string} key */
  function press(key) {
    const row = view.rows[chosen];
    if (!row || isTakingAttendance) return undefined;
    /** @type {Record<string, () => void>} */
    const actions = { a: () => credit(row), t: creditAll, Backspace: undo, ArrowLeft: () => choose(chosen - 1), ArrowRight: () => choose(chosen + 1) };
    return actions[key];
  }

  return {
    /** @param {{ view: View, texts: Record<string, string>, notice?: string }} data */
    update(data) {
      const hasMoved = data.view.current !== view.current;
      view = data.view;
      texts = data.texts;
      const projected = view.rows.findIndex((row) => row.at === view.current);
      if (hasMoved && projected >= 0) chosen = projected;
      notice.show(data.notice);
      draw();
      if (hasMoved) sheet.querySelector('.rows [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
    },
    unmount: listenToKeys(root, press),
  };
}
