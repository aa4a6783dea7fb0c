// The turn that a replay shows. Its controls and its picture are two components, which meet here.

/** @typedef {{ game: string, turn: number }} Position */

/** @type {Position} */
export let position = { game: "", turn: 0 };

/** Sends "move" when the position has changed, and "seek" when the picture asks the controls for a turn. */
export const playhead = new EventTarget();

/** @param {Position} next */
export function moveTo(next) {
  position = next;
  playhead.dispatchEvent(new Event("move"));
}

/** @param {number} turn */
export const seek = (turn) => playhead.dispatchEvent(new CustomEvent("seek", { detail: turn }));
