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
 * @property {boolean} isDictation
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
  let view = { children: [], rows: [], current: null, canCreditAll: false, canUndo: false, isDictation: false };
  /** @type {Record<string, string>} */
  let texts = {};
  /** The place, among the rows, of the one that is being marked. */
  let chosen = 0;
  let isTakingAttendance = false;
  let isUndoing = false;

  /** @param {string} name of a text that has its own wording for a dictation */
  const worded = (name) => texts[view.isDictation ? `dictation_${name}` : name];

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
  function credit(row) {
    if (!row.credited) send({ do: "credit", item: row.at, on: true });
    choose(chosen + 1);
    showTheChosenTab();
  }

  const creditAll = () => send({ do: "credit_all" });

  function undo() {
    isUndoing = view.canUndo;
    send({ do: "undo" });
  }

  function showTheChosenTab() {
    sheet.querySelector('.rows [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Row} row */
  function creditButton(row) {
    const isLast = chosen === view.rows.length - 1;
    if (row.credited) return button("credit", isLast ? texts.credited_last : texts.credited_next, () => credit(row), { class: "credit done", key: !isLast && "A", disabled: isLast });
    return button("credit", isLast ? texts.credit : texts.credit_and_next, () => credit(row), { class: "credit primary", key: "A" });
  }

  /** @param {Row} row @param {number} place */
  function tab(row, place) {
    const tally = [row.missed.length > 0 && h("b", `✗${row.missed.length}`), row.credited && h("i", "✓")];
    return button(`row-${place}`, [h("span", { lang: "fr" }, row.item), h("small", tally)], () => choose(place), {
      title: `${fill(worded("question"), { n: row.at + 1 })} · ${row.item}`,
      "aria-pressed": place === chosen && !isTakingAttendance,
    });
  }

  /** @param {Row} row */
  function expected({ fingers, answer, item }) {
    if (fingers === null) return answer !== item && fill(texts.to_write, { answer });
    return fingers === 1 ? texts.finger : fill(texts.several_fingers, { n: fingers });
  }

  /** @param {Row} row */
  function heading(row) {
    return h(
      ".heading",
      button("previous", "←", () => choose(chosen - 1), { "aria-label": worded("previous"), disabled: chosen === 0 }),
      !view.isDictation && wayCard(row.way, texts),
      h("p", h("strong", { lang: "fr" }, row.item), " ", h("span", expected(row)), h("small", view.isDictation ? fill(texts.progress, { n: chosen + 1, of: view.rows.length }) : row.instruction)),
      button("following", "→", () => choose(chosen + 1), { "aria-label": worded("following"), disabled: chosen === view.rows.length - 1 }),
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
      creditButton(row),
      h("p.help", row.credited ? worded("credited") : texts.not_credited),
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
      h(".rows", { role: "group", "aria-label": worded("questions") }, view.rows.map(tab)),
      isTakingAttendance ? attendance() : marking(row),
      h(
        ".tools",
        button("credit_all", worded("credit_all"), creditAll, { key: "T", disabled: !view.canCreditAll }),
        button("uncredit", texts.uncredit, () => send({ do: "credit", item: row.at, on: false }), { disabled: !row.credited || isTakingAttendance }),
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
      // An undo shows the item that it changed.
      const undone = isUndoing ? view.rows.findIndex((row, place) => JSON.stringify(row) !== JSON.stringify(data.view.rows[place])) : -1;
      if (undone >= 0) chosen = undone;
      isUndoing = false;
      view = data.view;
      texts = data.texts;
      const projected = view.rows.findIndex((row) => row.at === view.current);
      if (hasMoved && projected >= 0) chosen = projected;
      notice.show(data.notice);
      draw();
      if (hasMoved || undone >= 0) showTheChosenTab();
    },
    unmount: listenToKeys(root, press),
  };
}
