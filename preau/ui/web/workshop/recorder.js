// Hears a text as Préau would say it, and records it again in the user's voice.
import { button, h, redraw } from "../dom.js";
import { canSay, prepare, say, silence } from "../speaker.js";
import { microphone } from "../therapy/microphone.js";

/**
 * @typedef {import("../speaker.js").Speech & { isOwn: boolean }} Spoken what preau/ui/spoken.py sends of a text
 * @typedef {{ rate: number, seconds: number }} Format
 * @typedef {Record<string, string>} Texts
 * @typedef {(event: Record<string, unknown>) => void} Send
 */

const QUIET = 0.05;
const MARGIN_SECONDS = 0.08;

/**
 * As 16-bit samples in base 64, which every browser can play once they are a WAV file. Silence at both ends is cut.
 * @param {Blob} sound
 * @param {Format} format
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

/** The key of the text that says who speaks. @param {Spoken} spoken */
function whoSpeaks(spoken) {
  if (spoken.recording) return spoken.isOwn ? "yours" : "ours";
  return canSay([spoken]) ? "device" : "nobody";
}

/** @param {Send} send */
export function recorder(send) {
  /** @type {HTMLElement} */
  const element = h(".recorder");
  /** @type {{ spoken: Spoken, format: Format, texts: Texts } | undefined} */
  let shown;
  /** @type {ReturnType<typeof microphone> | undefined} */
  let input;
  let problem = "";
  let isAskingToErase = false;

  /** @param {Blob} sound */
  async function keep(sound) {
    if (!shown) return;
    const { spoken, format } = shown;
    // A recording stopped at once holds nothing to decode; the server then says that it is silent.
    send({ do: "record", text: spoken.text, samples: await samplesOf(sound, format).catch(() => "") });
  }

  function draw(why = "") {
    if (!shown) return;
    problem = why;
    const { spoken, texts } = shown;
    const isOn = input?.isOn();
    const record = () => (silence(), input?.toggle());
    const erase = () => {
      if (isAskingToErase) send({ do: "unrecord", text: spoken.text });
      isAskingToErase = !isAskingToErase;
      draw();
    };
    redraw(element, [shown, problem, isOn, isAskingToErase], () => [
      h("b", { lang: "fr" }, spoken.text),
      h("small", { role: "status" }, texts[problem || (isOn ? "speak_now" : whoSpeaks(spoken))]),
      button("listen", texts.listen, () => say([spoken]), { disabled: isOn || !canSay([spoken]) }),
      button("record", texts[isOn ? "stop" : "record"], record, { class: isOn && "primary" }),
      spoken.isOwn && !isOn && button("unrecord", isAskingToErase ? texts.unrecord_confirm : texts.unrecord, erase),
    ]);
  }

  /** @param {Spoken} spoken @param {Format} format @param {Texts} texts */
  function show(spoken, format, texts) {
    const isAnother = shown?.spoken.text !== spoken.text;
    if (isAnother) input?.discard();
    isAskingToErase &&= !isAnother;
    shown = { spoken, format, texts };
    input ??= microphone(format.seconds, keep, draw);
    prepare([spoken]);
    draw(isAnother ? "" : problem);
  }

  return { element, show, close: () => input?.discard() };
}
