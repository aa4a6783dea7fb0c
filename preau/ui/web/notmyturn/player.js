// A replay's controls. They move the playhead at once, and tell the server only when the viewer stops.
import { button, fill, h, styles } from "../dom.js";
import { moveTo, playhead } from "./playhead.js";

/** @typedef {{ game: string, turn: number, canBranch: boolean[] }} View */

const TURN_MS = 1200;
// tools/benchmarks/replay.py waits as long.
const STOPPED_MS = 1500;
const CONTROLS = "input, textarea, select, button, a, summary, [contenteditable], [role=dialog], [role=listbox], [role=menu]";

/**
 * By game, the turns that the server has not confirmed. They outlast a quick visit to another tab or page.
 * @type {Map<string, number>}
 */
const unconfirmed = new Map();

/**
 * @param {HTMLElement} root
 * @param {(event: { do: string, turn: number }) => void} send
 */
export async function mount(root, send) {
  await styles("notmyturn/player");
  /** @type {View} */
  let view = { game: "", turn: 0, canBranch: [] };
  /** @type {Record<string, string>} */
  let texts = {};
  let turn = 0;
  let playTimer = 0;
  let reportTimer = 0;
  const last = () => view.canBranch.length - 1;

  const previous = button("previous", "", () => goTo(turn - 1), { class: "step" });
  const play = button("play", "", togglePlay, { class: "primary" });
  const next = button("next", "", () => goTo(turn + 1), { class: "step" });
  const slider = h("input", { type: "range", min: 0, oninput: () => goTo(slider.valueAsNumber) });
  const count = h("b.turn-count");
  const whatIf = button("what-if", "", branch);

  function draw() {
    const focused = document.activeElement;
    previous.textContent = texts.previous;
    previous.disabled = turn === 0;
    play.textContent = playTimer ? texts.pause : texts.play;
    play.classList.toggle("playing", Boolean(playTimer));
    next.textContent = texts.next;
    next.disabled = turn === last();
    count.textContent = fill(texts.position, { n: turn, of: last() });
    slider.max = last();
    slider.value = turn;
    slider.title = texts.keys;
    slider.setAttribute("aria-label", texts.slider);
    slider.setAttribute("aria-valuetext", count.textContent);
    whatIf.textContent = texts.what_if;
    whatIf.disabled = !view.canBranch[turn];
    // A disabled button would swallow the keys.
    if (root.contains(focused) && focused?.matches(":disabled")) slider.focus();
  }

  function cancelReport() {
    clearTimeout(reportTimer);
    reportTimer = 0;
  }

  function report() {
    cancelReport();
    if (root.isConnected) send({ do: "stop", turn });
  }

  /** @param {number} wanted */
  function show(wanted) {
    turn = Math.max(0, Math.min(last(), wanted));
    if (turn === last()) stopPlaying();
    draw();
    moveTo({ game: view.game, turn });
    cancelReport();
    if (turn === view.turn && !unconfirmed.has(view.game)) return;
    unconfirmed.set(view.game, turn);
    if (!playTimer) reportTimer = setTimeout(report, STOPPED_MS);
  }

  function stopPlaying() {
    clearInterval(playTimer);
    playTimer = 0;
  }

  /** @param {number} wanted */
  function goTo(wanted) {
    stopPlaying();
    show(wanted);
  }

  function togglePlay() {
    if (playTimer) return goTo(turn);
    playTimer = setInterval(() => show(turn + 1), TURN_MS);
    show(turn === last() ? 0 : turn + 1);
  }

  function branch() {
    goTo(turn);
    cancelReport();
    send({ do: "what_if", turn });
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => goTo(turn - 1),
    ArrowRight: () => goTo(turn + 1),
    Home: () => goTo(0),
    End: () => goTo(last()),
    " ": togglePlay,
  };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    if (!keys[key] || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const isTaken = root.contains(target) ? key === " " && target.closest("button") : target.closest(CONTROLS);
    if (isTaken || !root.isConnected) return;
    event.preventDefault();
    if (key !== " " || !event.repeat) keys[key]();
  }

  /**
   * Reaching for another control is a stop too. A later report could cross the run that this control starts.
   * @param {PointerEvent} event
   */
  function onPress({ target }) {
    if (reportTimer && target instanceof Element && !root.contains(target) && target.closest(CONTROLS)) report();
  }

  const takeKeys = () => root.focus({ preventScroll: true });

  /** @param {Event} event */
  function onSeek(event) {
    goTo(/** @type {CustomEvent<number>} */ (event).detail);
    takeKeys();
  }

  root.className = "preau player";
  root.tabIndex = -1;
  root.append(previous, play, next, slider, count, whatIf);
  // After a click on "next", Space plays. A button reached with Tab keeps its own Space.
  root.addEventListener("click", ({ detail }) => detail && takeKeys());
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", onPress);
  playhead.addEventListener("seek", onSeek);

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      const isNewGame = data.view.game !== view.game;
      ({ view, texts } = data);
      if (unconfirmed.get(view.game) === view.turn) unconfirmed.delete(view.game);
      // From then on the browser leads: the server's turn is only an echo, perhaps a late one.
      if (isNewGame) goTo(unconfirmed.get(view.game) ?? view.turn);
      else if (turn !== view.turn && !playTimer && !reportTimer) show(turn);
      else draw();
    },
    unmount() {
      stopPlaying();
      cancelReport();
      document.removeEventListener("keydown", onKey);
      document.removeEventListener("pointerdown", onPress);
      playhead.removeEventListener("seek", onSeek);
    },
  };
}
