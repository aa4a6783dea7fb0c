// Questions on a game's charts, for a visitor. The tab keeps the seed and the picks, and the server says what they come to.
import { button, h, noticeBar, redraw, styles } from "../dom.js";
import { panelHost } from "../panels/host.js";

/**
 * @typedef {{ seed: number, first: number, last: number, picks: number[][], shows_correction: boolean }} Work
 * @typedef {{ kind: number, text: string, shown: import("../panels/host.js").Shown, isRight: boolean | null }} Question
 * @typedef {{ kind: number, marks: boolean[], canDo: "yes" | "not yet" | "unseen" }} Result
 * @typedef {{ question: Question | null, along: number, results: Result[] }} Series
 * @typedef {{ key: string, kinds: string[], work: Work | null, series: Series | null }} View
 */

/** @param {number} first @param {number} last @returns {Work} */
const newWork = (first, last) => ({ seed: Math.floor(Math.random() * 1e9), first, last, picks: [], shows_correction: false });

/** @param {string} key @returns {Work | null} */
function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {Work} work */
function keep(key, work) {
  try {
    sessionStorage.setItem(key, JSON.stringify(work));
  } catch {
    // Where storage is forbidden, the questions still work, and a reload starts them again.
  }
}

/** @param {HTMLElement} root @param {(event: Record<string, unknown>) => void} send */
export async function mount(root, send) {
  const [panel] = await Promise.all([panelHost(), styles("notmyturn/quiz")]);
  await panel.load("chart");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  /** @type {Work} */
  let work;
  /** @type {number[]} */
  let selected = [];
  let [connection, movesFocus] = ["", false];
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [range, head, end] = [h(".range"), h(".head"), h(".end")];
  root.className = "preau quiz";
  root.append(range, head, panel.element, end, notice.element);
  // The second half of a double click would pass over the correction.
  root.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  root.addEventListener("keydown", ({ key, target }) => key === "Enter" && target instanceof SVGElement && check());

  const isUpToDate = () => JSON.stringify(view.work) === JSON.stringify(work);
  const isFull = () => selected.length > 0 && selected.length === view.series?.question?.shown.slots;

  /** @param {Work} next */
  function change(next) {
    work = next;
    keep(view.key, work);
    send({ work });
    draw();
  }

  /** @param {number} first @param {number} last */
  function start(first, last) {
    selected = [];
    change(newWork(first, last));
  }

  function answer() {
    movesFocus = true;
    change({ ...work, picks: [...work.picks, selected], shows_correction: true });
  }

  function check() {
    if (isUpToDate() && isFull() && !work.shows_correction) answer();
  }

  /** @param {number} place */
  function pick(place) {
    if (!isUpToDate()) return;
    if (work.shows_correction) {
      movesFocus = true;
      return change({ ...work, shows_correction: false });
    }
    selected = selected.includes(place) ? selected.filter((other) => other !== place) : [...selected, place];
    return view.series?.question?.shown.slots ? draw() : answer();
  }

  /** @param {"first" | "last"} bound @param {(kind: number) => void} choose */
  function kindList(bound, choose) {
    const options = view.kinds.map((title, kind) => h("option", { value: kind, selected: kind === work[bound] }, `${kind + 1}. ${title}`));
    const list = h("select", { "data-id": bound, onchange: () => choose(Number(list.value)) }, options);
    return h("label", texts[`${bound}_kind`], list);
  }

  /** @param {Question} question */
  function statement({ text, shown, isRight }) {
    const verdict = isRight !== null && h("b.verdict", { class: isRight ? "right" : "wrong" }, isRight ? texts.right : texts.wrong);
    const checking = shown.slots > 0 && isRight === null && button("check", texts.check, check, { class: "primary", disabled: !isFull() });
    return [h("p.question", { tabindex: -1 }, text), verdict, checking];
  }

  /** @param {Result[]} results */
  function ending(results) {
    const verdicts = { yes: texts.can_do, "not yet": texts.to_practise, unseen: texts.not_in_this_game };
    /** @param {boolean} isRight */
    const mark = (isRight) => h("i", { class: isRight ? "right" : "wrong", role: "img", "aria-label": isRight ? texts.right : texts.wrong }, isRight ? "✓" : "✕");
    const rows = results.map(({ kind, marks, canDo }) => h("tr", h("th", { scope: "row" }, view.kinds[kind]), h("td", marks.map(mark)), h("td", verdicts[canDo])));
    return [h("p.question", { tabindex: -1 }, texts.finished), h("table", h("tbody", rows)), button("again", texts.again, () => start(work.first, work.last), { class: "primary" })];
  }

  function draw() {
    // Until the server has answered, the screen stays as it is, and `pick` takes nothing.
    if (!view.series || !isUpToDate()) return;
    const { question, along, results } = view.series;
    root.dataset.kind = String(question?.kind ?? "");
    redraw(range, [work.first, work.last, along, texts], () => [
      kindList("first", (kind) => start(kind, Math.max(kind, work.last))),
      kindList("last", (kind) => start(Math.min(kind, work.first), kind)),
      h("progress", { value: along, "aria-label": texts.progress }),
    ]);
    redraw(head, [question, isFull(), texts], () => question && statement(question));
    panel.update(question?.shown ?? null, { pick, enabled: true, selected });
    redraw(end, [!question && results, texts], () => !question && ending(results));
  }

  function moveFocus() {
    movesFocus = false;
    /** @type {HTMLElement | null} */
    const next = root.querySelector('[data-id="next"]') ?? root.querySelector(".question");
    next?.focus({ preventScroll: true });
  }

  return {
    /** @param {{ view: View, texts: Record<string, string>, line: { nonce: string } }} data */
    update(data) {
      const wasWaiting = !view || !isUpToDate();
      ({ view, texts } = data);
      work ??= kept(view.key) ?? view.work ?? newWork(0, view.kinds.length - 1);
      // A server that has just been reached knows nothing of this tab.
      const isNewConnection = connection !== data.line.nonce;
      connection = data.line.nonce;
      if (!isUpToDate()) return void (isNewConnection && change(work));
      if (!view.series) {
        notice.show(texts.unreadable);
        return start(0, view.kinds.length - 1);
      }
      if (wasWaiting) selected = work.shows_correction ? (work.picks.at(-1) ?? []) : [];
      draw();
      if (movesFocus) moveFocus();
    },
  };
}
