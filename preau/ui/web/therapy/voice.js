// A word, its picture, and the recording of it in the therapist's voice.
import { button, h, picture, redraw, styles } from "../dom.js";
import { microphone } from "./microphone.js";
import { play } from "../speaker.js";

/** @typedef {{ word: string, picture: string, voice: string, rate: number, seconds: number }} View */

const QUIET = 0.05;
const MARGIN_SECONDS = 0.25;

/**
 * As 16-bit samples in base 64, which every browser can play once they are a WAV file. Silence at both ends is cut.
 * @param {Blob} sound
 * @param {View} view
 */
async function samplesOf(sound, { rate, seconds }) {
  const all = (await new OfflineAudioContext(1, 1, rate).decodeAudioData(await sound.arrayBuffer())).getChannelData(0);
  const peak = all.reduce((most, one) => Math.max(most, Math.abs(one)), 1e-9);
  const isLoud = (/** @type {number} */ one) => Math.abs(one) > peak * QUIET;
  const start = Math.max(0, all.findIndex(isLoud) - MARGIN_SECONDS * rate);
  const end = all.length - all.slice().reverse().findIndex(isLoud) + MARGIN_SECONDS * rate;
  const kept = Int16Array.from(all.slice(start, end).slice(0, seconds * rate), (one) => (one / Math.max(peak, 0.1)) * 29_000);
  return btoa(Array.from(new Uint8Array(kept.buffer), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {HTMLElement} root
 * @param {(event: Record<string, unknown>) => void} send
 */
export async function mount(root, send) {
  await styles("therapy/therapy");
  root.className = "preau own-word";
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  let problem = "";

  /** @param {Blob} sound */
  async function keep(sound) {
    const { word } = view;
    // A recording stopped at once holds nothing to decode; the server then says that it is silent.
    send({ do: "record", word, samples: await samplesOf(sound, view).catch(() => "") });
  }

  /** @type {ReturnType<typeof microphone> | undefined} */
  let recorder;
  const draw = () =>
    redraw(root, [view, texts, problem, recorder?.isOn()], () => [
      view.picture && picture(view.picture, view.word),
      h("b.word", { lang: "fr" }, view.word),
      button("record", texts[recorder?.isOn() ? "stop" : "record"], () => recorder?.toggle(), { class: recorder?.isOn() && "primary" }),
      view.voice && button("listen", texts.listen, () => play([view.voice])),
      h("p", { role: "status" }, texts[problem]),
    ]);

  return {
    /** @param {{ view: View, texts: Record<string, string> }} data */
    update(data) {
      if (view?.word !== data.view.word) recorder?.discard();
      ({ view, texts } = data);
      recorder ??= microphone(view.seconds, keep, (/** @type {string} */ why = "") => {
        problem = why;
        draw();
      });
      draw();
    },
    unmount: () => recorder?.discard(),
  };
}
