// Exercises on a game's chart, one at a time. The server checks each answer.
import { button, fill, h, redraw, styles } from "../dom.js";
import { mark, plot, svg } from "./plot.js";

/**
 * @typedef {object} Exercise
 * @property {string} form
 * @property {string} kind
 * @property {string} question
 * @property {string[]} story
 * @property {string[]} options
 * @property {[number, number][]} table
 * @property {import("./plot.js").Chart[]} charts
 * @property {number[][]} tried
 * @property {number[]} look
 * @property {string} feedback
 * @property {number[] | null} answer
 * @typedef {{ at: number, marks: string[], names: string[], exercise: Exercise | null }} View
 */

/** @param {HTMLElement} root @param {(event: Record<string, unknown>) => void} send */
export async function mount(root, send) {
  await styles("notmyturn/quiz");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  /** @type {Map<number, number>} */
  const placed = new Map();
  const [head, figure, answers, feedback] = ["head", "figure", "answers", "feedback"].map((name) => h(`.${name}`));
  const field = h("input", { type: "text", inputmode: "numeric", autocomplete: "off", maxlength: 6 });
  feedback.setAttribute("role", "status");
  root.className = "preau quiz";
  root.append(head, figure, h(".foot", answers, feedback));

  const answer = (/** @type {number[]} */ given) => send({ do: "answer", at: view.at, answer: given });
  const complain = (/** @type {string} */ words) => redraw(feedback, words, () => h("p.wrong", words));

  /** @param {Exercise} exercise */
  const missing = ({ charts: [[first, , [[, values]]]] }) => values.flatMap((value, at) => (value === null ? [first + at] : []));

  /** @param {Exercise} exercise @param {ReturnType<typeof plot>} drawn */
  function addColumns(exercise, { element, x, y, column, valueAt }) {
    const [[, top, [[player]]]] = exercise.charts;
    missing(exercise).forEach((turn, at) => {
      const width = Math.min(column * 0.9, 56);
      const band = svg("rect", { class: "slot", x: x(turn) - width / 2, y: y(top) - 12, width, height: y(0) - y(top) + 24, rx: 6 });
      const slider = svg("g", { role: "slider", tabindex: 0, "data-id": `point-${turn}`, "aria-label": `${texts.turn} ${turn}`, "aria-orientation": "vertical", "aria-valuemin": 0, "aria-valuemax": top, "aria-valuenow": 0 }, band);
      /** @param {number | undefined} value */
      const put = (value) => {
        if (value === undefined || Number.isNaN(value)) return;
        const kept = Math.max(0, Math.min(top, value));
        placed.set(turn, kept);
        slider.setAttribute("aria-valuenow", String(kept));
        slider.querySelector(".mark")?.remove();
        slider.append(mark(player, x(turn), y(kept), 1.25));
      };
      put(exercise.answer?.[at] ?? placed.get(turn));
      if (!exercise.answer) {
        slider.addEventListener("pointerdown", ({ clientY }) => put(valueAt(clientY)));
        slider.addEventListener("pointermove", ({ clientY, buttons }) => buttons && put(valueAt(clientY)));
        slider.addEventListener("keydown", (event) => {
          const step = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
          if (event.key === "Enter") check(exercise);
          if (!step) return;
          event.preventDefault();
          put((placed.get(turn) ?? 0) + step);
        });
      }
      element.append(slider);
    });
  }

  /** @param {Exercise} exercise */
  function check(exercise) {
    const points = missing(exercise).map((turn) => placed.get(turn) ?? -1);
    if (exercise.kind === "points") return points.includes(-1) ? complain(texts.unplaced) : answer(points);
    return /^\d+$/.test(field.value.trim()) ? answer([Number(field.value)]) : complain(texts.no_number);
  }

  /** @param {Exercise} exercise @param {number} at @param {unknown} content */
  function choice(exercise, at, content) {
    const [right, tried] = [exercise.answer?.[0] === at, exercise.tried.some(([given]) => given === at)];
    return button(`choice-${at}`, content, () => answer([at]), { class: right ? "right" : tried && "wrong", disabled: tried || exercise.answer !== null });
  }

  /** @param {Exercise} exercise */
  function charts(exercise) {
    const [room, several] = [root.clientWidth, exercise.kind === "chart"];
    const isWide = room > 700;
    const width = several ? (isWide ? Math.min(380, room / 3 - 26) : room - 20) : Math.min(room - 4, 1000);
    const free = innerHeight - 345 - (exercise.table.length || exercise.story.length ? 70 : 0);
    const height = several && !isWide ? 240 : Math.max(270, Math.min(several ? 320 : 440, free));
    return exercise.charts.map((chart, at) => {
      const drawn = plot(chart, { width, height, look: exercise.look, names: view.names, texts });
      if (exercise.kind === "points") addColumns(exercise, drawn);
      return several ? choice(exercise, at, [h("b", "ABC"[at]), drawn.element]) : drawn.element;
    });
  }

  /** @param {Exercise} exercise */
  function statement({ question, story, table }) {
    const row = (/** @type {string} */ title, /** @type {number} */ at) => h("tr", h("th", { scope: "row" }, title), table.map((cells) => h("td", String(cells[at]))));
    return [
      h("p.question", question),
      story.length > 0 && h("ul.story", story.map((line) => h("li", line))),
      table.length > 0 && h(".values", { tabindex: 0 }, h("table", h("tbody", row(texts.turn, 0), row(texts.energy, 1)))),
    ];
  }

  /** @param {Exercise} exercise */
  function controls(exercise) {
    const options = exercise.options.map((words, at) => choice(exercise, at, words));
    if (exercise.answer) return [options, button("next", texts.next, () => send({ do: "next", at: view.at }), { class: "primary" })];
    const submit = (/** @type {Event} */ event) => (event.preventDefault(), check(exercise));
    const asked = exercise.kind === "number" ? h("label", texts.answer, field) : h("small", texts.how_to_place);
    return ["number", "points"].includes(exercise.kind) ? h("form", { onsubmit: submit }, asked, h("button.primary", { "data-id": "check" }, texts.check)) : options;
  }

  function draw() {
    // A hidden tab has no width. The observer calls again when it is shown.
    if (!root.clientWidth) return;
    const { exercise, marks, at } = view;
    const count = (/** @type {string} */ name) => [name, marks.filter((one) => one === name).length];
    const dots = h("span.dots", marks.map((one, place) => h("i", { class: `${one} ${place === at ? "now" : ""}` })));
    root.dataset.form = exercise?.form ?? "";
    redraw(head, [view, texts], () => [h("p.count", exercise && fill(texts.number, { n: at + 1, of: marks.length }), dots), exercise ? statement(exercise) : h("p.question", texts.finished)]);
    redraw(figure, [exercise, texts, root.clientWidth], () => (exercise ? charts(exercise) : h("p", fill(texts.end, Object.fromEntries(["first", "second", "missed"].map(count))))));
    redraw(answers, [exercise, texts], () => (exercise ? controls(exercise) : button("again", texts.again, () => send({ do: "again" }), { class: "primary" })));
    const verdict = !exercise?.answer ? "wrong" : marks[at] === "missed" ? "solution" : "right";
    redraw(feedback, [exercise, texts], () => exercise?.feedback && h(`p.${verdict}`, h("b", texts[verdict]), " ", exercise.feedback));
  }

  const resizing = new ResizeObserver(() => view && requestAnimationFrame(draw));
  resizing.observe(root);

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      const before = view;
      ({ view, texts } = data);
      if (before?.at !== view.at) {
        placed.clear();
        field.value = "";
      }
      draw();
      if (before && JSON.stringify(before) !== JSON.stringify(view)) {
        /** @type {HTMLElement | null} */
        const next = root.querySelector('[data-id="next"], input, [role="slider"]');
        next?.focus({ preventScroll: true });
        if (next === field) field.select();
      }
    },
    unmount: () => resizing.disconnect(),
  };
}
