// The end of a turn: pawns walk through the doors, and tokens leave the gauges.

const STEP_MS = 260;
const TOKEN_MS = 700;

/** @typedef {{ energy: number, walk: [number, number][] }} Seat */

/** @param {Element} pawn @returns {[number, number]} */
function placeOf(pawn) {
  const [x, y] = (pawn.getAttribute("transform")?.match(/[\d.]+/g) ?? []).map(Number);
  return [x, y];
}

/**
 * Call it before the next turn is drawn, and what it gives afterwards.
 * @param {HTMLElement} root
 * @param {Seat[]} before
 * @param {Seat[]} after
 */
export function turnEnding(root, before, after) {
  const pawn = (/** @type {number} */ player) => root.querySelector(`.pawn[data-player="${player}"]`);
  const starts = before.map((_, player) => placeOf(pawn(player) ?? root));
  return () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    after.forEach(({ walk, energy }, player) => {
      const walker = pawn(player);
      if (walker && walk.length) {
        const frames = [starts[player], ...walk, placeOf(walker)].map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
        walker.animate(frames, { duration: Math.min(1000, STEP_MS * (walk.length + 1)) });
      }
      const tokens = [...root.querySelectorAll(".seat")[player].querySelectorAll(".gauge i")];
      const had = before[player].energy;
      const flight = [{ transform: "none", background: "var(--tint)" }, { transform: "translateY(-1.6em)", background: "var(--tint)", opacity: 0 }];
      for (const token of tokens.slice(Math.min(had, energy), Math.max(had, energy))) {
        token.animate(flight, { duration: TOKEN_MS, direction: energy > had ? "reverse" : "normal" });
      }
    });
  };
}
