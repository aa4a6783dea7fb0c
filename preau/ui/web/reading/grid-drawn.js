// Tells the page when the class grid has been painted. It shows nothing.

const POLL_MILLISECONDS = 50;
// The page goes on without the grid after this many looks.
const MOST_LOOKS = 60;

/**
 * @param {HTMLElement} _root
 * @param {(event: object) => void} send
 */
export async function mount(_root, send) {
  /** @param {number} looks */
  const look = (looks) => {
    const isDone = looks >= MOST_LOOKS || document.querySelector(".grid tbody");
    setTimeout(() => (isDone ? send({}) : look(looks + 1)), POLL_MILLISECONDS);
  };
  look(0);
  return { update() {} };
}
