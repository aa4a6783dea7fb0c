// A replay's picture: the house, the gauges and the chart's marker, at the playhead's turn.
import { styles } from "../dom.js";
import { chartMarker } from "./marker.js";
import { turnEnding } from "./motion.js";
import { playhead, position, seek } from "./playhead.js";
import { mount as mountFrame } from "./replay.js";

/**
 * @typedef {{ seats: import("./motion.js").Seat[] }} Frame
 * @typedef {{ view: { game: string, frames: Frame[] }, texts: Record<string, string> }} Film
 */

/** @param {HTMLElement} root */
export async function mount(root) {
  const [picture] = await Promise.all([mountFrame(root), styles("notmyturn/player")]);
  root.classList.add("film");
  const marker = chartMarker(root.closest(".st-key-wide-replay") ?? root, seek);
  /** @type {Film | undefined} */
  let film;
  /** @type {typeof position | undefined} */
  let shown;

  function draw() {
    if (film?.view.game !== position.game) return;
    const { frames } = film.view;
    const { game, turn } = position;
    if (!frames[turn]) return;
    const isNextTurn = shown?.game === game && shown.turn === turn - 1;
    const animate = isNextTurn && turnEnding(root, frames[turn - 1].seats, frames[turn].seats);
    picture.update({ view: frames[turn], texts: film.texts });
    marker.moveTo(turn);
    if (animate) animate();
    shown = position;
  }

  playhead.addEventListener("move", draw);
  return {
    /** @param {Film} data */
    update(data) {
      film = data;
      draw();
    },
    unmount() {
      playhead.removeEventListener("move", draw);
      marker.remove();
    },
  };
}
