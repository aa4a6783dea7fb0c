// A one-minute reading. The clock and the taps stay in the browser until the score is kept.
import { button, fill, h, listenToKeys, noticeBar, redraw, styles } from "../dom.js";

/**
 * @typedef {{ first: number | null, today: number | null, gain: number | null, newText: string }} Rereading of a text that the child knows
 * @typedef {{ id: number, name: string, score: number | null, rereading: Rereading | null }} Child
 * @typedef {{ subject: string, lines: string[][], isAList: boolean, seconds: number, minSeconds: number, children: Child[] }} View
 * @typedef {object} Take
 * @property {string} id
 * @property {string} subject
 * @property {number} child
 * @property {"ready" | "reading" | "marking" | "scored"} phase
 * @property {number} startedAt
 * @property {number} seconds how long the clock ran
 * @property {number[]} mistakes
 * @property {number} read
 */

const STORAGE_KEY = "preau-fluency";

/** @param {number} gain */
const signed = (gain) => (gain < 0 ? `−${-gain}` : `+${gain}`);

/** @param {Child} child */
const hasReadToday = ({ score, rereading }) => score !== null || (rereading?.today ?? null) !== null;

/** @type {(subject: string, child: number) => Take} */
const fresh = (subject, child) => ({ id: crypto.getRandomValues(new Uint32Array(2)).join("-"), subject, child, phase: "ready", startedAt: 0, seconds: 0, mistakes: [], read: 0 });

/**
 * @param {HTMLElement} root
 * @param {(event: Record<string, unknown>) => void} send
 */
export async function mount(root, send) {
  await styles("reading/reading");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  /** @type {Take} */
  let take = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") ?? fresh("", 0);
  /** Readings that were not kept yet when another list or class was picked. @type {Map<string, Take>} */
  const setAside = new Map();
  /** @type {Window | null} */
  let childWindow = null;
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [children, bar, clock, page] = [h(".children"), h(".bar"), h("b.clock", { role: "timer" }), h(".page", { lang: "fr" })];
  root.className = "preau fluency";
  root.tabIndex = -1;
  root.append(children, h(".top", clock, bar), page, notice.element);
  root.addEventListener("click", (event) => event.detail && root.focus({ preventScroll: true }));

  const elapsed = () => Math.min(view.seconds, (Date.now() - take.startedAt) / 1000);
  const wrong = () => take.mistakes.filter((at) => at < take.read).length;
  const wordCount = () => view.lines.flat().length;
  const reader = () => view.children.find(({ id }) => id === take.child);
  const hasReadAll = () => take.read === wordCount();
  // A child who is stopped before the last word is scored on the whole minute.
  const scoredSeconds = () => (hasReadAll() && take.seconds >= view.minSeconds ? take.seconds : view.seconds);
  const score = () => Math.round(((take.read - wrong()) * view.seconds) / scoredSeconds());

  /** The line beside the clock. It gives the time of a reading that ended early. */
  function helpLine() {
    const facts = { read: take.read, wrong: wrong(), seconds: take.seconds };
    const endedEarly = take.phase === "scored" && take.seconds < view.seconds;
    if (!endedEarly) return fill(texts[`${take.phase}_help`], facts);
    return fill(scoredSeconds() < view.seconds ? texts.finished_early_help : texts.stopped_early_help, facts);
  }

  /** What is added when the text is not new to the child. */
  function trainingLine() {
    const { name, rereading } = reader() ?? {};
    if (!rereading) return "";
    if (take.phase === "ready") return [texts.not_new, rereading.newText ? "" : texts.none_new].map((text) => fill(text, { name })).join(" ");
    if (take.phase !== "scored" || rereading.first === null) return texts.training;
    return fill(texts.gain, { gain: signed(score() - rereading.first), first: rereading.first });
  }

  /** Today's score, then today's training with its gain. @param {Child} child */
  function results({ score: done, rereading }) {
    const today = rereading?.today ?? "";
    const gain = rereading && rereading.gain !== null ? ` (${signed(rereading.gain)})` : "";
    return [done !== null && h("b", String(done)), rereading && h("small", { title: texts.knows_it }, `↻ ${today}${gain}`)];
  }

  /** The next child down the list who has not read today. */
  function following() {
    const at = view.children.findIndex(({ id }) => id === take.child);
    return [...view.children.slice(at + 1), ...view.children.slice(0, Math.max(at, 0))].find((child) => !hasReadToday(child));
  }

  /** @param {Partial<Take>} changes */
  function change(changes) {
    take = { ...take, ...changes };
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(take));
    draw();
  }

  function keep() {
    const { id, subject, child, read, mistakes } = take;
    send({ id, subject, child, read, mistakes, seconds: scoredSeconds() });
    change(fresh(subject, following()?.id ?? child));
  }

  function finish() {
    if (elapsed() < view.minSeconds) return notice.show(fill(texts.too_soon, { seconds: view.minSeconds }));
    change({ phase: "scored", seconds: Math.round(elapsed()), read: wordCount() });
  }

  /** @param {number} at */
  function tap(at) {
    if (take.phase === "marking") return change({ phase: "scored", read: at + 1 });
    if (take.phase === "ready") return notice.show(texts.start_first);
    change({ mistakes: take.mistakes.includes(at) ? take.mistakes.filter((mistake) => mistake !== at) : [...take.mistakes, at] });
  }

  function showTheChild() {
    if (!childWindow || childWindow.closed) return;
    const { body } = childWindow.document;
    body.className = `preau child-page ${view.isAList ? "list" : ""}`;
    // The words wait for the clock.
    const lines = take.phase === "reading" ? view.lines.map((line) => line.flatMap((word) => [h("span", word), " "])) : ["…"];
    body.replaceChildren(...lines.map((line) => h("p", { lang: "fr" }, line)));
    body.dataset.take = `${take.id} ${take.phase}`;
  }

  function openTheWindow() {
    childWindow = open("", "preau-fluency", "popup,width=1000,height=700");
    if (!childWindow) return notice.show(texts.no_window);
    const links = ["../fonts.css", "../base.css", "reading.css"].map((name) => h("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }));
    childWindow.document.head.replaceChildren(h("title", "Préau"), ...links);
    childWindow.document.documentElement.style.cssText = document.documentElement.style.cssText;
    showTheChild();
  }

  /** @returns {{ id: string, label: string, run: () => void }[]} the first is the main one */
  function controls() {
    const { name, rereading } = reader() ?? {};
    const forAScore = rereading?.newText ? [{ id: "new-text", label: fill(texts.take_new, { title: rereading.newText }), run: () => send({ text: rereading.newText }) }] : [];
    const again = { id: "again", label: texts.again, run: () => change(fresh(take.subject, take.child)) };
    const mark = { id: "mark", label: texts.change_last, run: () => change({ phase: "marking" }) };
    const next = following();
    return {
      ready: [
        { id: "start", label: fill(rereading ? texts.start_training : texts.start, { name }), run: () => change({ phase: "reading", startedAt: Date.now() }) },
        ...forAScore,
        { id: "window", label: texts.window, run: openTheWindow },
      ],
      reading: [{ id: "finish", label: texts.finish, run: finish }, { id: "stop", label: texts.stop, run: () => change({ phase: "marking", seconds: Math.round(elapsed()) }) }, again],
      marking: [{ id: "nothing", label: texts.nothing, run: () => change({ phase: "scored", read: 0 }) }, again],
      scored: [{ id: "keep", label: next ? fill(texts.keep_and_next, next) : texts.keep, run: keep }, mark, again],
    }[take.phase];
  }

  function tick() {
    if (!view) return;
    if (take.phase === "reading" && elapsed() >= view.seconds) return change({ phase: "marking", seconds: view.seconds });
    const left = { ready: view.seconds, reading: Math.ceil(view.seconds - elapsed()), marking: 0, scored: null }[take.phase];
    const shown = left === null ? String(score()) : `${left} s`;
    if (clock.textContent !== shown) clock.textContent = shown;
  }

  function draw() {
    const { phase, mistakes, read } = take;
    root.dataset.phase = phase;
    page.classList.toggle("list", view.isAList);
    redraw(children, [view.children, take.child, phase], () =>
      view.children.map((child) =>
        button(`child-${child.id}`, [child.name, results(child)], () => change(fresh(take.subject, child.id)), { "aria-pressed": child.id === take.child, disabled: phase !== "ready" }),
      ),
    );
    const available = controls();
    const training = trainingLine();
    const help = training && phase === "ready" ? "" : helpLine();
    const isMain = (/** @type {number} */ at) => !at && (phase === "ready" || phase === "scored");
    redraw(bar, [available, help, training], () => [
      h("p", { role: "status" }, help, training && h("span.training", training)),
      available.map(({ id, label, run }, at) => button(id, label, run, { class: isMain(at) && "primary", key: isMain(at) && texts.space })),
    ]);
    const wordClass = (/** @type {number} */ at) => {
      if (phase !== "scored") return false;
      if (at >= read) return "unread";
      return at === read - 1 ? "last" : false;
    };
    /** @param {string} word @param {number} at */
    const wordButton = (word, at) => button(`word-${at}`, word, () => tap(at), { class: wordClass(at), "aria-pressed": mistakes.includes(at) });
    redraw(page, [view.lines, mistakes, phase === "scored" && read], () => {
      let count = 0;
      return view.lines.map((line) => h("p", line.map((word) => wordButton(word, count++))));
    });
    if (childWindow && !childWindow.closed && childWindow.document.body.dataset.take !== `${take.id} ${phase}`) showTheChild();
    tick();
  }

  const timer = setInterval(tick, 200);
  const stopListening = listenToKeys(root, (/** @type {string} */ key) => key === " " && view && ["ready", "scored"].includes(take.phase) && controls()[0].run);

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      ({ view, texts } = data);
      const isHere = view.children.some(({ id }) => id === take.child);
      const first = (view.children.find((child) => !hasReadToday(child)) ?? view.children[0]).id;
      if (isHere && take.subject === view.subject) return change({});
      if (take.phase !== "ready") setAside.set(take.subject, take);
      const waiting = setAside.get(view.subject);
      const resumes = waiting && view.children.some(({ id }) => id === waiting.child);
      if (resumes) setAside.delete(view.subject);
      return change(resumes ? waiting : fresh(view.subject, isHere ? take.child : first));
    },
    unmount() {
      clearInterval(timer);
      stopListening();
      childWindow?.close();
    },
  };
}
