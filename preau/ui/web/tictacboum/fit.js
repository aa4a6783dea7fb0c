// Text that shrinks until its box holds it, whatever the font, the size and the letter case.

const SMALLEST = 0.4;
const STEP = 0.04;

/** @param {Element} box */
const isTooNarrow = (box) => box.scrollWidth > box.clientWidth + 1;

/**
 * Keeps the box's --fit, by which its styles multiply their sizes, as near to 1 as its content allows.
 * @param {HTMLElement} box
 */
export function fitted(box) {
  const lines = [...box.querySelectorAll("p")];
  const overflows = () => box.scrollHeight > box.clientHeight + 1 || [box, ...lines].some(isTooNarrow);
  const fit = () => {
    for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
      box.style.setProperty("--fit", scale.toFixed(2));
      if (!overflows()) return;
    }
  };
  // A font that arrives late changes the lines, and not the box.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of [box, ...lines]) observer.observe(element);
  return box;
}
