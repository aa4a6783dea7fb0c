// A band laid over a Plotly chart, at one turn. Moving it does not make Plotly draw again.

/**
 * What Plotly worked out when it last drew, in pixels.
 * @typedef {{ _offset: number, _length: number, l2p: (turn: number) => number, p2l: (x: number) => number }} Axis
 * @typedef {HTMLElement & { _fullLayout?: { xaxis?: Axis, _size: { t: number, h: number } } }} Plot
 */

const WIDTH_IN_TURNS = 0.8;
// A finger that moves less than this sideways may be scrolling the page.
const DRAG_PX = 8;

/**
 * @param {Element} area Holds the chart, which may come later, be replaced or change size.
 * @param {(turn: number) => void} onTouch
 */
export function chartMarker(area, onTouch) {
  const band = document.createElement("div");
  band.className = "turn-marker";
  let turn = 0;
  /** @type {number | null} */
  let pressedAt = null;

  function drawnChart() {
    const plot = /** @type {Plot | null} */ (area.querySelector(".js-plotly-plot"));
    const paper = plot?.querySelector(".svg-container");
    const layout = plot?._fullLayout;
    return paper && layout?.xaxis?._length ? { paper, axis: layout.xaxis, size: layout._size } : null;
  }

  function place() {
    const chart = drawnChart();
    if (!chart) return;
    const { paper, axis, size } = chart;
    const left = Math.max(0, axis.l2p(turn - WIDTH_IN_TURNS / 2));
    const right = Math.min(axis._length, axis.l2p(turn + WIDTH_IN_TURNS / 2));
    band.style.transform = `translate(${axis._offset + left}px, ${size.t}px)`;
    band.style.width = `${right - left}px`;
    band.style.height = `${size.h}px`;
    if (band.parentElement !== paper) paper.append(band);
  }

  /** @param {PointerEvent} event */
  function touch({ clientX }) {
    const chart = drawnChart();
    if (!chart) return;
    const { paper, axis } = chart;
    onTouch(Math.round(axis.p2l(clientX - paper.getBoundingClientRect().left - axis._offset)));
  }

  /** @param {PointerEvent} event */
  function press({ target, button, clientX }) {
    const isOnChart = target instanceof Element && area.contains(target) && target.closest(".js-plotly-plot");
    pressedAt = button === 0 && isOnChart && !target.closest(".legend, .modebar") ? clientX : null;
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (pressedAt === null || Math.abs(event.clientX - pressedAt) < DRAG_PX) return;
    // Once it is a drag, it stays one, even back where it began.
    pressedAt = Infinity;
    touch(event);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (pressedAt !== null) touch(event);
    pressedAt = null;
  }

  // On the window, because Plotly may cover the page during a press.
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("pointerdown", press, options);
  addEventListener("pointermove", drag, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", () => (pressedAt = null), options);
  const redraws = new MutationObserver(place);
  redraws.observe(area, { childList: true, subtree: true, attributeFilter: ["width", "height", "transform"] });

  return {
    /** @param {number} next */
    moveTo(next) {
      turn = next;
      place();
    },
    remove() {
      listening.abort();
      redraws.disconnect();
      band.remove();
    },
  };
}
