// A bar at the foot of the page, on the text that was last heard. It offers to record that text again.
import { button, h } from "../dom.js";
import { prepare, say } from "../speaker.js";
import { recorder } from "./recorder.js";

/**
 * @typedef {import("./recorder.js").Spoken} Spoken
 * @typedef {import("./recorder.js").Format} Format
 * @typedef {import("./recorder.js").Texts} Texts
 */

// About a screenful. The others are fetched when the pointer reaches them.
const READY_AHEAD = 48;

/** Closes the bar that is open, since a page may have several. */
let closeTheOpenOne = () => {};

/** @param {import("./recorder.js").Send} send */
export function voiceBar(send) {
  const controls = recorder(send);
  const closer = button("close-voice", "×", close);
  /** @type {HTMLElement} */
  const element = h(".voice-bar", { hidden: true }, controls.element, closer);
  /** @type {{ all: Spoken[], format: Format, texts: Texts }} */
  let data;
  let heard = "";

  function close() {
    heard = "";
    element.hidden = true;
    controls.close();
  }

  function draw() {
    const spoken = data.all.find(({ text }) => text === heard);
    if (!spoken) return close();
    element.hidden = false;
    closer.setAttribute("aria-label", data.texts.close);
    controls.show(spoken, data.format, data.texts);
  }

  return {
    element,
    close,
    /** @param {Spoken[]} all @param {Format} format @param {Texts} texts */
    update(all, format, texts) {
      data = { all, format, texts };
      prepare(all.slice(0, READY_AHEAD));
      draw();
    },
    /** What a button needs to say this text, and to have it ready by the end of the click. @param {Spoken} spoken */
    handlers(spoken) {
      const getReady = () => prepare([spoken]);
      function onclick() {
        closeTheOpenOne();
        closeTheOpenOne = close;
        say([spoken]);
        heard = spoken.text;
        // The sound starts first.
        setTimeout(draw);
      }
      return { onclick, onpointerenter: getReady, onfocus: getReady };
    },
  };
}
