// What the app puts before the active child: an instruction, and the exercise's panel.
import { h, redraw } from "../dom.js";
import { hearButton } from "../hear_button.js";
import { panelHost } from "../panels/host.js";
import { canSay, prepare, say, silence } from "../speaker.js";

/**
 * @typedef {object} Ask
 * @property {string} instruction
 * @property {import("../speaker.js").Speech[]} spokenInstruction
 * @property {string} target
 * @property {string} panel
 * @property {import("../panels/host.js").Shown | null} shown
 * @property {number[]} tappable
 * @property {number[]} misread
 * @typedef {{ picked: number | null, enabled: boolean, audible: boolean, ready: boolean }} Standing
 */

/**
 * @param {(place: number) => void} pick
 * @param {(place: number) => void} [tap] marks the letter at that place as misread
 */
export async function askPanel(pick, tap) {
  const panel = await panelHost();
  /** @type {HTMLElement[]} */
  const [question, waiting] = [h("p.question"), h(".panel")];
  /** @type {HTMLElement} */
  const element = h(".ask", question, waiting, panel.element);
  /** @type {import("../speaker.js").Speech[]} */
  let speech = [];
  let instructionSaid = "";

  const listen = () => speech.length > 0 && say(speech, panel.light);

  /**
   * @param {Ask | null} ask
   * @param {Standing} standing
   * @param {Record<string, string>} texts
   */
  function update(ask, { picked, enabled, audible, ready }, texts) {
    const before = JSON.stringify(speech);
    speech = ask?.shown?.speech ?? [];
    element.hidden = !ask;
    if (ask) {
      const { instruction, spokenInstruction, target, tappable, misread } = ask;
      const namesOnHover = speech.length > 0 && !canSay(speech);
      const hear = hearButton("instruction", texts.hear_instruction, () => listen() || say(spokenInstruction));
      prepare([...spokenInstruction, ...speech]);
      redraw(question, [instruction, spokenInstruction, namesOnHover], () => [hear, instruction, namesOnHover && h("small", texts.say_them)]);
      waiting.hidden = !(ready && target);
      redraw(waiting, [ready, target], () => ready && h("p.to-read.read.target", { style: `--root:3;--letters:${target.length}` }, target));
      panel.load(ask.panel);
      panel.update(ask.shown, { pick, enabled, selected: picked === null ? [] : [picked], namesOnHover, tappable, misread, tap });
    }
    if (JSON.stringify(speech) === before) return;
    silence();
    if (!audible || !ask || !speech.length) return;
    // The fuse burns meanwhile, so an instruction that was just given is left for a touch to repeat.
    const instruction = JSON.stringify(ask.spokenInstruction);
    say(instruction === instructionSaid ? speech.filter(({ choice }) => choice !== null) : speech, panel.light);
    instructionSaid = instruction;
  }

  return { element, update, listen, silence };
}
