// One question and its correction, for a child who may read nothing: all is said, and a hand shows what to do.
import { button, h, picture, redraw } from "../dom.js";
import { hearButton } from "../hear_button.js";
import { panelHost } from "../panels/host.js";
import { prepare, say, saying } from "../speaker.js";
import { badge } from "./badge.js";
import * as pending from "./pending.js";
import { CHIME_MS, chime, stars } from "./pleasure.js";

/**
 * @typedef {import("../speaker.js").Speech} Speech
 * @typedef {object} View
 * @property {import("./badge.js").Badge} who
 * @property {import("./pad.js").Moment} moment
 * @property {import("../panels/host.js").Shown} shown
 * @property {string} instruction
 * @property {Speech[]} spokenInstruction
 * @property {"ear" | "eye"} startsWith
 * @property {string} position where in the word a sound is to be heard
 * @property {boolean | null} isRight once it is answered
 * @property {boolean} mustSlowDown
 * @property {number | null} along how much of the turn is done
 * @property {number} secondsToRead how long a child may read before their silence means anything
 * @property {Record<string, Speech[]>} spoken
 */

// A browser that has not been touched since a reload keeps quiet, so no speech is waited for longer than this.
const LONGEST_SPEECH_MS = 7000;
const LEAST_PLEASURE_MS = 900;
const AFTER_AN_INSTRUCTION_MS = 450;
const PATIENCE_MS = 2000;
const [TOUCHES_TO_SPARE, SECONDS_BETWEEN_TAPS] = [4, 0.6];
const SECONDS_TO_REPEAT = [20, 50];
const SECONDS_TO_PUT_ASIDE = 90;
const SECONDS_TO_POINT_AT_GREEN = 4;
// After this many misses, a child knows that the right answer is to be touched.
const MISSES_EXPLAINED = 2;
const POSITIONS = ["start", "middle", "end"];

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @param {import("./pad.js").Send} send @returns {Promise<import("./pad.js").Scene>} */
export async function questionScene(send) {
  const panel = await panelHost();
  for (const name of ["choices", "tiles", "passage", "chart"]) panel.load(name);
  /** @type {HTMLElement[]} */
  const [strip, overlay, footer] = [h(".strip"), h(".overlay"), h(".footer")];
  /** @type {HTMLElement} */
  const element = h(".scene.question", strip, h(".work", panel.element, overlay), footer);
  /** @type {View} */
  let view;
  /** @type {import("./pad.js").Around} */
  let around;
  /** The moment that is on the screen, as text. Whatever was waiting for another gives up. */
  let showing = "";
  /** @type {number[]} */
  let selected = [];
  let [isOpen, showsHow, openedAt, misses, instructionSaid] = [false, false, 0, 0, ""];
  // A passage is read once, before its first question on this screen.
  let isReading = false;
  let passageRead = "";

  let touches = 0;
  element.addEventListener("pointerdown", () => touches++, true);
  /** The moment whose command the server is slow to answer. */
  let slowAt = "";

  /** @param {Record<string, unknown>} command */
  function sendAndWatch(command) {
    const moment = showing;
    send(command);
    setTimeout(() => {
      if (moment !== showing) return;
      slowAt = moment;
      draw();
    }, PATIENCE_MS);
  }

  const isFull = () => view.shown.slots > 0 && selected.length === view.shown.slots && view.isRight === null;

  /** A question on a chart is read, not heard. The child takes their time, and goes on when they have seen its correction. */
  const isOnAChart = () => Boolean(view.shown.figure);

  /** Whether the screen is still on the same moment afterwards. @param {Speech[]} speech */
  async function hear(speech) {
    const moment = showing;
    await Promise.race([saying(speech, panel.light), pause(LONGEST_SPEECH_MS)]);
    return moment === showing;
  }

  /** @param {boolean} open whether the child can touch an answer */
  function setOpen(open) {
    [isOpen, touches] = [open, 0];
    openedAt = performance.now();
    draw();
  }

  function answer() {
    const seconds = (performance.now() - openedAt) / 1000;
    // The time that went in a flurry of touches was not spent reading.
    const isAFlurry = !isOnAChart() && touches > TOUCHES_TO_SPARE + 2 * view.shown.slots && seconds / touches < SECONDS_BETWEEN_TAPS;
    /** @type {import("./pending.js").Answer} */
    const command = { do: "answer", aim: view.moment, picked: selected, seconds: isAFlurry ? 0 : seconds };
    pending.keep(command);
    sendAndWatch(command);
    showsHow = false;
    setOpen(false);
  }

  function goOn() {
    sendAndWatch({ do: "next", aim: view.moment });
    setOpen(false);
  }

  /** @param {number} place */
  function pick(place) {
    if (!isOpen || place >= view.shown.choices.length) return;
    if (view.isRight !== null) return void (place === view.shown.answer && goOn());
    if (!view.shown.slots) {
      selected = [place];
      return answer();
    }
    if (selected.includes(place)) selected = selected.filter((other) => other !== place);
    else if (!isFull()) selected = [...selected, place];
    showsHow = false;
    draw();
  }

  function read() {
    isReading = true;
    showsHow = false;
    selected = [];
    setOpen(false);
    say(view.spoken.read_the_text);
  }

  function finishReading() {
    if (!isReading) return;
    isReading = false;
    ask();
  }

  function repeat() {
    const { shown, spoken, spokenInstruction, isRight } = view;
    if (isReading) return void say(spoken.read_the_text);
    if (isRight || isOnAChart()) return;
    if (isRight === false) return void say([...shown.speech, ...spoken.touch_the_answer]);
    showsHow = true;
    draw();
    say([...spokenInstruction, ...shown.speech, ...shown.onRequest, ...(isFull() ? spoken.touch_green : [])], panel.light);
  }

  /** An instruction is said when it changes. What must be heard first cannot be answered before. */
  async function ask() {
    const { shown, spoken, spokenInstruction, mustSlowDown, instruction, startsWith } = view;
    const moment = showing;
    const isNew = mustSlowDown || instruction !== instructionSaid;
    const lead = isNew ? [...(mustSlowDown ? spoken.slow_down : []), ...spokenInstruction] : [];
    [instructionSaid, showsHow, selected] = [instruction, isNew, []];
    const mustWait = mustSlowDown || (lead.length > 0 && startsWith === "ear");
    setOpen(!mustWait);
    if (!(await hear(lead))) return;
    if (lead.length > 0) await pause(AFTER_AN_INSTRUCTION_MS);
    if (moment !== showing) return;
    if (mustWait && !mustSlowDown) setOpen(true);
    if ((await hear(shown.speech)) && mustSlowDown) setOpen(true);
  }

  async function correct() {
    const { shown, spoken, isRight } = view;
    const moment = showing;
    if (shown.slots && !isOnAChart()) selected = [];
    showsHow = false;
    setOpen(false);
    if (isOnAChart()) {
      if (isRight) chime();
      await pause(LEAST_PLEASURE_MS);
      return void (moment === showing && setOpen(true));
    }
    if (isRight) {
      chime();
      const least = pause(LEAST_PLEASURE_MS);
      await pause(CHIME_MS);
      if (moment === showing) await Promise.all([hear(shown.speech), least]);
      return void (moment === showing && goOn());
    }
    if (!(await hear([...spoken.look, ...shown.speech]))) return;
    setOpen(true);
    if (++misses <= MISSES_EXPLAINED) say(spoken.touch_the_answer);
  }

  function draw() {
    const { texts, icons } = around;
    const { who, shown, instruction, startsWith, position, isRight, along } = view;
    const answerState = isRight === null ? "asking" : isRight ? "right" : "wrong";
    element.dataset.state = isReading ? "reading" : answerState;
    element.classList.toggle("on-a-chart", isOnAChart());
    element.dataset.open = String(isOpen);
    element.style.setProperty("--hand", `url("${new URL(icons.hand, document.baseURI)}")`);
    redraw(strip, [who, instruction, position, texts, isReading], () => [
      !isOnAChart() && hearButton("instruction", texts.hear, repeat),
      picture(icons[isReading ? "eye" : startsWith]),
      h("p.instruction", isReading ? texts.read_the_text : instruction),
      POSITIONS.includes(position) && h("span.position", { "aria-hidden": true }, POSITIONS.map((place) => h("i", { class: place === position && "here" }))),
      h(".who", badge(who)),
    ]);
    panel.update(shown, { pick, enabled: isOpen, selected, isReading });
    const isWaiting = slowAt === showing && !isOpen;
    redraw(overlay, [showsHow && isOpen, isRight, view.moment, isWaiting], () => [
      isWaiting ? picture(icons.chronos, texts.waiting_for_the_server) : isRight && stars(icons.star),
      showsHow && isOpen && !shown.passage && !isOnAChart() && h(".hand"),
    ]);
    const canCheck = isFull() && isOpen;
    redraw(footer, [along, who, shown.slots > 0 && isRight === null, canCheck, isReading], () => [
      along === null ? h(".path.together", picture(icons.everyone)) : h(".path", { style: `--along:${along}`, "aria-hidden": true }, h("span", picture(who.animal)), picture(icons.gift)),
      shown.slots > 0 && isRight === null && button("check", "", answer, { class: "green", disabled: !canCheck, "aria-label": texts.check }),
      isReading && button("have-read", "", finishReading, { class: "green", "aria-label": texts.have_read }),
    ]);
  }

  return {
    element,
    update(latest, latestAround) {
      [view, around] = [latest, latestAround];
      prepare([...view.spokenInstruction, ...view.shown.speech, ...Object.values(view.spoken).flat()]);
      const moment = JSON.stringify(view.moment);
      if (moment === showing && around.refused) {
        // Nothing was stored, so the child may touch again.
        pending.drop();
        return setOpen(true);
      }
      if (moment === showing) return draw();
      showing = moment;
      const passage = view.shown.passage?.title ?? "";
      const mustRead = passage !== "" && passage !== passageRead;
      passageRead = passage;
      isReading = false;
      const given = pending.givenAt(view.moment);
      if (given) {
        selected = given.picked;
        sendAndWatch(given);
        return setOpen(false);
      }
      pending.drop();
      if (view.isRight !== null) return void correct();
      return void (mustRead ? read() : ask());
    },
    press(key) {
      if (key === "Enter" && isReading) return finishReading;
      // Among choices that are numbers, the key 3 must not pick the third.
      if (isOnAChart() && key !== "Enter") return undefined;
      if (/^[1-9]$/.test(key)) return () => pick(Number(key) - 1);
      if (key === "Backspace" && view.shown.slots && selected.length) return () => pick(selected[selected.length - 1]);
      if (key === "Enter") return () => (isFull() && isOpen ? answer() : view.shown.answer !== null && pick(view.shown.answer));
      return key === " " ? repeat : undefined;
    },
    idle(untouchedSeconds) {
      if (isOnAChart()) return;
      const seconds = untouchedSeconds - view.secondsToRead;
      if (seconds === SECONDS_TO_POINT_AT_GREEN && isFull() && isOpen) say(view.spoken.touch_green);
      if (SECONDS_TO_REPEAT.includes(seconds)) repeat();
      if (seconds === SECONDS_TO_PUT_ASIDE) send({ do: "leave", aim: view.moment });
    },
    leave() {
      [showing, instructionSaid, misses] = ["", "", 0];
      passageRead = "";
      selected = [];
    },
  };
}
