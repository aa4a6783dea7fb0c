// A child's tablet during practice. It shows one scene at a time: the names, a question, or the album.
import { h, listenToKeys, styles } from "../dom.js";
import { stayAwake } from "../classroom/awake.js";
import { silence } from "../speaker.js";
import { albumScene } from "./album.js";
import { namesScene } from "./names.js";
import { questionScene } from "./question.js";

/**
 * @typedef {import("../speaker.js").Speech} Speech
 * @typedef {{ run: string, answers: number, corrected: boolean }} Moment
 * @typedef {(command: Record<string, unknown>) => boolean} Send
 * @typedef {{ texts: Record<string, string>, icons: Record<string, string>, refused?: { do: string } }} Around
 *
 * @typedef {object} Scene
 * @property {HTMLElement} element
 * @property {(view: any, around: Around) => void} update
 * @property {(key: string) => (() => unknown) | undefined} [press]
 * @property {(seconds: number) => void} [idle] told each second how long nothing has been touched
 * @property {() => void} leave
 */

/** The Back button stays on this page. A browser honours that only for an entry that was made during a touch. */
function keepHere() {
  if (!history.state?.practising) history.pushState({ practising: true }, "");
}

/** Over the whole screen, a child sees no tab and no address. Safari on a tablet would leave it at each swipe. */
function fillTheScreen() {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @param {HTMLElement} root @param {Send} send */
export async function mount(root, send) {
  await styles("practice/practice", "practice/pad");
  /** @type {Record<string, Scene>} */
  const scenes = { names: namesScene(send), question: await questionScene(send), album: albumScene(send) };
  /** @type {Scene | undefined} */
  let scene;
  /** @type {HTMLElement} */
  const number = h("small.number");
  root.className = "practice-pad";
  let idleSeconds = 0;

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (idleSeconds = 0), options);
  addEventListener("click", keepHere, options);
  addEventListener("popstate", keepHere, options);
  addEventListener("click", fillTheScreen, { ...options, once: true });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  const stopKeys = listenToKeys(root, (/** @type {string} */ key) => scene?.press?.(key));
  // A tablet that sleeps or has no network is not one that its child has left.
  const isUsable = () => !document.hidden && !document.querySelector(".tablet > .banner:not([hidden])");
  const watch = setInterval(() => isUsable() && scene?.idle?.(++idleSeconds), 1000);

  return {
    /** @param {Around & { view: { step: string, tablet: number } }} data */
    update({ view, ...around }) {
      if (scenes[view.step] !== scene) {
        scene?.leave();
        silence();
        scene = scenes[view.step];
        idleSeconds = 0;
        root.replaceChildren(scene.element, number);
      }
      number.textContent = `n° ${view.tablet}`;
      stayAwake(true);
      scene.update(view, around);
    },
    unmount() {
      scene?.leave();
      silence();
      listening.abort();
      stopKeys();
      clearInterval(watch);
    },
  };
}
