// The burning fuse and the row of bomb cards. The browser only animates: it never knows which card explodes.
import { fill, h, picture, redraw } from "../dom.js";
import * as sounds from "./sounds.js";

const drawing = await (await fetch(new URL("bomb.svg", import.meta.url))).text();

export function bombPanel(isAudible) {
  const art = h(".art");
  art.innerHTML = drawing;
  const pile = h(".pile", { role: "img" });
  const element = h(".bomb", art, pile);
  const [fuse, spark] = [art.querySelector(".fuse"), art.querySelector(".spark")];
  let bomb, since, frame, beat, calm;

  const burnt = () => Math.min(1, bomb.burnt + (bomb.rate * (performance.now() - since)) / 1000);

  function animate() {
    const length = fuse.getTotalLength();
    const left = length * (calm ? 1 : 1 - burnt());
    const { x, y } = fuse.getPointAtLength(left);
    fuse.style.strokeDasharray = `${left} ${length}`;
    spark.setAttribute("transform", `translate(${x} ${y})`);
    if (!bomb.rate || calm) return;
    const now = Math.floor(performance.now() / 500);
    if (now !== beat && isAudible()) sounds.tick(now % 2);
    beat = now;
    frame = requestAnimationFrame(animate);
  }

  function update(view, texts, icons) {
    cancelAnimationFrame(frame);
    ({ bomb, calm } = view);
    since = performance.now();
    if (!bomb) return;
    element.classList.toggle("lit", bomb.rate > 0 && !calm);
    pile.hidden = calm;
    pile.setAttribute("aria-label", fill(texts.turned, { n: bomb.turned, of: bomb.cards }));
    redraw(pile, bomb.turned, () =>
      Array.from({ length: bomb.cards }, (_, at) =>
        at < bomb.turned ? h(".turned", { class: at === bomb.turned - 1 && "last" }, picture(icons.spark)) : h(".down"),
      ),
    );
    animate();
  }

  /** Milliseconds until Chronos turns the next card. */
  const untilNextCard = () => (bomb?.rate ? ((1 - burnt()) / bomb.rate) * 1000 : Infinity);

  return { element, update, untilNextCard, stop: () => cancelAnimationFrame(frame) };
}
