// A word, its picture, and the recording of it in the user's voice.
import { h, picture, redraw, styles } from "../dom.js";
import { recorder } from "./recorder.js";

/** @typedef {{ picture: string, spoken: import("./recorder.js").Spoken, format: import("./recorder.js").Format }} View */

/** @param {HTMLElement} root @param {import("./recorder.js").Send} send */
export async function mount(root, send) {
  await styles("workshop/voice");
  root.className = "preau own-word";
  const controls = recorder(send);
  const frame = h("div");
  root.append(frame, controls.element);
  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update({ view, texts }) {
      redraw(frame, view.picture, () => view.picture && picture(view.picture, view.spoken.text));
      controls.show(view.spoken, view.format, texts);
    },
    unmount: controls.close,
  };
}
