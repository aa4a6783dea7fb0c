// A command says what its screen showed, so that the server can drop one that was meant for something else.

/**
 * @typedef {Record<string, string | number | boolean>} Moment
 * @typedef {{ aim?: Moment, after: number }} Aim
 */

/**
 * @param {() => number} unanswered the number of the latest command that has no answer yet, or 0
 */
export function aiming(unanswered) {
  /** @type {Moment | undefined} */
  let moment;
  /** @type {Aim | null} */
  let pressed = null;
  /** @type {Aim | null} */
  let clicked = null;
  const now = () => ({ aim: moment, after: unanswered() });
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  // A click is aimed when the finger comes down: the game may move on before it lifts.
  addEventListener("pointerdown", () => (pressed = now()), options);
  addEventListener(
    "click",
    ({ detail }) => {
      clicked = detail ? pressed : null;
      setTimeout(() => (clicked = null));
    },
    options,
  );
  addEventListener("keydown", () => (clicked = null), options);

  return {
    /** @param {Moment | undefined} shown */
    show(shown) {
      moment = shown;
    },
    /** @returns {Aim} */
    aim: () => clicked ?? now(),
    stop: () => listening.abort(),
  };
}
