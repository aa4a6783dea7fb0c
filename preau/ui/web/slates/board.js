// The projector's board for slates. A clicker runs it, and it is never sent a child's name.
import { AGAIN, BACK, FORWARD, togglesBlack } from "../clicker.js";
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { panelHost } from "../panels/host.js";
import { prepare, say, silence } from "../speaker.js";
import { drawSlate } from "./slate.js";
import { drawToWrite } from "./to-write.js";
import { WAYS, wayCard } from "./ways.js";

/**
 * @typedef {import("../speaker.js").Speech} Speech
 * @typedef {object} Asking
 * @property {import("./ways.js").Way} way
 * @property {string} instruction
 * @property {import("../panels/host.js").Shown} shown
 * @property {Speech[]} lead
 * @property {Speech[]} again
 * @property {import("./to-write.js").ToWrite | null} toWrite
 *
 * @typedef {object} View what engine/practice/slates/projected.py sends
 * @property {"ready" | "question" | "answer" | "end"} phase
 * @property {number} screen
 * @property {number} number
 * @property {number} count
 * @property {Asking | null} asking
 * @property {Speech[]} closing
 * @property {boolean} isOnCharts
 * @property {boolean} canMark
 *
 * @typedef {Record<string, string>} Texts
 */

const FORWARD_LABELS = { ready: "begin", question: "reveal", answer: "next", end: "" };

/**
 * @param {HTMLElement} root
 * @param {(command: { do: string }) => void} send
 * @param {(event: { do: string }) => void} tellThePage
 */
export async function mount(root, send, tellThePage) {
  const panel = await panelHost();
  await styles("slates/ways", "slates/board");
  await Promise.all(["choices", "text"].map(panel.load));
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [heading, ownPanel, bar, black] = [h(".heading"), h(".own-panel"), h(".bar"), h(".black", { hidden: true })];
  root.className = "preau slates";
  root.tabIndex = -1;
  root.append(h(".stage", heading, panel.element, ownPanel, bar), black, notice.element);
  /** @type {View | undefined} */
  let view;
  /** @type {Texts} */
  let texts = {};

  const focus = () => root.focus({ preventScroll: true });
  // A button that kept the focus would take the space bar for itself.
  root.addEventListener("click", ({ detail }) => detail && focus());

  /** @param {Speech[]} speech */
  const speak = (speech) => say(speech, panel.light) || notice.show(texts.no_voice);
  const sayAgain = () => view?.asking && speak(view.asking.again);
  const more = () => send({ do: "more" });
  const fillTheScreen = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.());

  function toggleBlack() {
    black.hidden = !black.hidden;
    silence();
  }

  /** @param {string} page */
  function leaveFor(page) {
    if (document.fullscreenElement) document.exitFullscreen();
    tellThePage({ do: page });
  }

  /** @param {View} shown */
  function readyScreen({ isOnCharts }) {
    const ways = WAYS.filter((way) => !isOnCharts || way === "slate").map((way) => wayCard(way, texts));
    return h(".between", h("p.big", texts.get_ready), h(".ways", ways), h("p.help", isOnCharts ? texts.keys_on_charts : texts.keys));
  }

  /** @param {View} shown @param {string} star the address of its picture */
  function endScreen({ isOnCharts, canMark }, star) {
    return h(
      ".between",
      h(".stars", picture(star), picture(star), picture(star)),
      h("p.big", texts.well_done),
      button("more", texts.more, more, { class: "primary", key: "+" }),
      canMark && h("p.help", texts.private, button("marks", texts.marks, () => leaveFor("marks")), !isOnCharts && button("grid", texts.grid, () => leaveFor("progress"))),
    );
  }

  /** @param {View} shown */
  function controls({ phase, number, count, asking, isOnCharts, canMark }) {
    return [
      isOnCharts ? button("replay", texts.replay, () => leaveFor("replay")) : button("week", texts.week, () => leaveFor("week")),
      canMark && phase !== "end" && button("marks", texts.marks, () => leaveFor("marks")),
      document.fullscreenEnabled && button("screen", texts.screen, fillTheScreen),
      h("p.count", asking && fill(texts.progress, { n: number, of: count })),
      asking && !isOnCharts && button("again", texts.again, sayAgain, { key: "R" }),
      phase !== "ready" && button("back", texts.back, () => send({ do: "back" }), { key: "←" }),
      phase !== "end" && button("forward", texts[FORWARD_LABELS[phase]], () => send({ do: "forward" }), { class: "primary", key: "→" }),
    ];
  }

  /** @param {string} key */
  function press(key) {
    if (!view) return undefined;
    if (togglesBlack(key, !black.hidden)) return toggleBlack;
    if (view.phase === "end" && (key === "+" || key === "F5")) return more;
    if (FORWARD.includes(key)) return () => send({ do: "forward" });
    if (BACK.includes(key)) return () => send({ do: "back" });
    if (AGAIN.includes(key)) return sayAgain;
    return key === "f" ? fillTheScreen : undefined;
  }
  const stopListening = listenToKeys(root, press);
  focus();

  return {
    /** @param {{ view: View, texts: Texts, icons: Record<string, string>, notice?: string }} data */
    update(data) {
      const hasMoved = view && (view.screen !== data.view.screen || view.count !== data.view.count);
      const now = data.view;
      const { phase, asking } = now;
      view = now;
      texts = data.texts;
      root.dataset.phase = phase;
      root.dataset.way = asking?.way ?? "";
      root.classList.toggle("on-a-chart", Boolean(asking?.toWrite));
      if (now.isOnCharts) panel.load("chart");
      notice.show(data.notice);

      heading.hidden = !asking;
      redraw(heading, [asking?.way, asking?.instruction, texts], () => asking && [wayCard(asking.way, texts), h("p.instruction", asking.instruction)]);
      const forThePanel = asking && (asking.way !== "slate" || asking.toWrite) ? asking.shown : null;
      panel.update(forThePanel, { pick: () => {}, enabled: false, selected: [] });
      ownPanel.hidden = Boolean(forThePanel) && !asking?.toWrite;
      redraw(ownPanel, [phase, asking, texts], () => {
        if (asking?.toWrite) return drawToWrite(asking.toWrite);
        if (asking) return !forThePanel && drawSlate(asking.shown, data.icons.ear);
        return phase === "ready" ? readyScreen(now) : endScreen(now, data.icons.star);
      });
      redraw(bar, [phase, now.number, now.count, texts], () => controls(now));
      redraw(black, texts, () => button("light", null, toggleBlack, { "aria-label": texts.light }));

      const speech = asking ? [...asking.lead, ...asking.shown.speech] : now.closing;
      prepare(speech);
      // After a reload the browser allows no sound until a key is pressed, and would then say it over the next screen.
      if (hasMoved && black.hidden) speak(speech);
    },
    focus,
    unmount() {
      stopListening();
      silence();
    },
  };
}
