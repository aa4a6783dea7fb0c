// The burning fuse and the row of bomb cards. The browser only animates: it never knows which card explodes.
import { fill, h, picture, redraw } from "../dom.js";
import * as sounds from "./sounds.js";

const drawing = await (await fetch(new URL("bomb.svg", import.meta.url))).text();

// Redrawing the bomb at every frame slows the keys down. The spark glides on a layer of its own, and hides the end
// of the fuse, which can then be shortened in steps.
const STEPS = 50;
const BEAT = 500;

/** The spark's way from the tip of the fuse to the bomb, as keyframes. */
function sparkPath(fuse) {
  const { width, height } = fuse.ownerSVGElement.viewBox.baseVal;
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const { x, y } = fuse.getPointAtLength(fuse.getTotalLength() * (1 - step / STEPS));
    return { transform: `translate(${(100 * x) / width}%, ${(100 * y) / height}%)` };
  });
}

export function bombPanel(isAudible) {
  const spark = h(".spark", picture(new URL("flame.svg", import.meta.url)));
  const frame = h(".frame");
  frame.innerHTML = drawing;
  frame.append(spark);
  const pile = h(".pile", { role: "img" });
  const element = h(".bomb", h(".art", frame), pile);
  const fuse = frame.querySelector(".fuse");
  let bomb, since, calm, glide, stepping, ticking;

  const burnt = () => Math.min(1, bomb.burnt + (bomb.rate * (performance.now() - since)) / 1000);

  function shorten() {
    fuse.style.strokeDasharray = `${calm ? 1 : 1 - Math.round(burnt() * STEPS) / STEPS} 2`;
  }

  function tick() {
    if (isAudible()) sounds.tick(Math.round(performance.now() / BEAT) % 2);
  }

  function stop() {
    glide?.pause();
    clearInterval(stepping);
    clearInterval(ticking);
    ticking = null;
  }

  function burn() {
    // One second long, so that its speed is the bomb's rate.
    glide ??= spark.animate(sparkPath(fuse), { duration: 1000, fill: "both" });
    if (glide.playbackRate !== bomb.rate) glide.playbackRate = bomb.rate;
    glide.currentTime = 1000 * bomb.burnt;
    if (bomb.burnt < 1) glide.play();
    clearInterval(stepping);
    stepping = setInterval(shorten, 1000 / (bomb.rate * STEPS));
    ticking ??= setInterval(tick, BEAT);
  }

  function update(view, texts, icons) {
    ({ bomb, calm } = view);
    since = performance.now();
    const lit = bomb?.rate > 0 && !calm;
    if (lit) burn();
    else stop();
    if (!bomb) return;
    element.classList.toggle("lit", lit);
    pile.hidden = calm;
    pile.setAttribute("aria-label", fill(texts.turned, { n: bomb.turned, of: bomb.cards }));
    redraw(pile, bomb.turned, () =>
      Array.from({ length: bomb.cards }, (_, at) =>
        at < bomb.turned ? h(".turned", { class: at === bomb.turned - 1 && "last" }, picture(icons.spark)) : h(".down"),
      ),
    );
    shorten();
  }

  return { element, update, stop };
}
