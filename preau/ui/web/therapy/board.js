// A visit, on the screen that the therapist and the patient share.
import { fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { hearButton } from "../hear_button.js";
import { panelHost } from "../panels/host.js";
import { MISSED_KEYS, RIGHT_KEYS, SKIP_KEYS, askWhatWasSaid, controlButton, digitAfterAMiss, placeOfDigit, scoringControls, undoControl } from "../scoring.js";
import { canSay, forget, play, prepare, say, silence } from "../speaker.js";
import { microphone } from "./microphone.js";

/**
 * @typedef {object} View
 * @property {string} name
 * @property {boolean} adult
 * @property {{ id: string, title: string }[]} exercises
 * @property {string} exercise
 * @property {string[]} steps
 * @property {string} step
 * @property {number} trial
 * @property {number} trials
 * @property {string} target
 * @property {boolean} again
 * @property {{ score: boolean, pick: boolean, match: boolean, caption: boolean }} can
 * @property {string} instruction
 * @property {import("../speaker.js").Speech[]} spokenInstruction
 * @property {boolean} adultMustSpeak
 * @property {import("../panels/host.js").Shown | null} shown
 * @property {string} noteIfAdultSpeaks
 * @property {string} noteIfAppSpeaks
 * @property {number[]} pointed
 * @property {number[]} matched
 * @property {boolean | null} right
 * @property {import("../scoring.js").Scoring} scoring
 * @property {Record<string, number>} tally
 * @property {boolean} canUndo
 * @typedef {import("../scoring.js").Control} Control
 * @typedef {(command: Record<string, unknown>) => void} Send
 */

const LONGEST_RECORDING = 15;

/** @param {HTMLElement} root @param {Send} send @param {Send} tellThePage */
export async function mount(root, send, tellThePage) {
  await styles("scoring", "therapy/therapy");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  let star = "";
  let recording = "";
  let onScreen = "";
  // A visit has no clock: a pause only puts the picture away.
  let paused = false;
  const notice = noticeBar();
  const isOn = (/** @type {string} */ name) => localStorage.getItem(`preau-${name}`) === "yes";
  const recorder = microphone(
    LONGEST_RECORDING,
    (/** @type {Blob} */ sound) => {
      dropTheRecording();
      play((recording = URL.createObjectURL(sound)));
      draw();
    },
    (/** @type {string} */ problem = "") => {
      notice.show(texts[problem]);
      draw();
    },
  );
  const panel = await panelHost();
  const [top, options, ask, reward, strip, buttons] = ["top", "settings", "ask", "panel", "said-instead", "buttons"].map((name) => h(`.${name}`));
  ask.setAttribute("aria-live", "polite");
  root.className = "preau visit scored";
  root.tabIndex = -1;
  root.append(h(".stage", top, options, ask, panel.element, reward, strip, buttons), notice.element);
  const focus = () => root.focus({ preventScroll: true });
  // After a click, the keys go back to the visit instead of staying on the button.
  root.addEventListener("click", ({ detail, target }) => detail && !(target instanceof HTMLSelectElement) && focus());

  const speech = () => view.shown?.speech ?? [];
  const isListening = () => view.can.pick && (speech().length > 0 || view.adultMustSpeak);
  const appCanSpeak = () => !view.adultMustSpeak && canSay(speech());
  const isLive = () => isListening() && (isOn("live-voice") || !appCanSpeak());
  const isOver = () => !view.shown || (view.can.match && view.matched.length === view.shown.choices.length);
  const worded = (/** @type {string} */ key) => (view.adult && texts[`${key}_adult`]) || texts[key];
  const point = (/** @type {number} */ choice) => send({ do: "point", choice, live: isLive() });
  const begin = (exercise = view.exercise, step = view.step) => send({ do: "begin", exercise, step });
  const score = (/** @type {string} */ result) => () => send({ do: "score", result });

  const listen = () => say(speech(), panel.light) || notice.show(texts.no_voice);

  /** @param {string} name @param {boolean} on */
  function choose(name, on) {
    localStorage.setItem(`preau-${name}`, on ? "yes" : "no");
    draw();
  }

  /** @param {boolean} on */
  function pause(on) {
    paused = on;
    recorder.discard();
    silence();
    draw();
  }

  /** @returns {Control[]} */
  function exercises() {
    const ours = view.exercises.map(({ id, title }) => ({ id, label: title, keys: [], run: () => id === view.exercise || begin(id), pressed: id === view.exercise }));
    const bombs = [false, true].map((adult) => ({ id: adult ? "bomb_adult" : "bomb_alone", keys: [], run: () => tellThePage({ do: "bomb", adult }) }));
    return [...ours, ...(view.adult ? [] : bombs), { id: "quit", keys: [], run: () => tellThePage({ do: "quit" }) }];
  }

  /** @returns {Control[]} */
  const listening = () => (speech().length > 0 && !isLive() ? [{ id: "listen", keys: ["e"], run: listen }] : []);

  /** To hear the word, and to hear oneself say it. @returns {Control[]} */
  function soundTools() {
    if (!view.can.score || isOver()) return [];
    return [
      ...listening(),
      { id: recorder.isOn() ? "stop" : "record", keys: ["r"], run: () => (silence(), recorder.toggle()), pressed: recorder.isOn(), title: texts.never_kept },
      { id: "replay", keys: ["t"], run: () => play(recording), disabled: !recording },
    ];
  }

  /** @returns {Control[]} */
  function settings() {
    const written = { id: "show_word", keys: ["m"], run: () => choose("written", !isOn("written")), pressed: isOn("written") };
    const steps = view.steps.map((id) => ({ id, keys: [], run: () => id === view.step || begin(view.exercise, id), pressed: id === view.step }));
    const whyNot = view.adultMustSpeak ? texts.unclear_pair : texts.no_voice;
    const machine = () => (appCanSpeak() ? (choose("live-voice", false), listen()) : notice.show(whyNot));
    const voices = [
      { id: "live", keys: [], run: () => choose("live-voice", true), pressed: isLive() },
      { id: "machine", keys: [], run: machine, pressed: !isLive() },
    ];
    return [...(steps.length > 1 ? steps : []), ...(isListening() ? voices : []), ...(view.can.caption ? [written] : []), ...soundTools()];
  }

  /** @returns {Control[]} */
  function actions() {
    const undo = undoControl(view.scoring, view.canUndo, () => send({ do: "undo" }));
    const next = () => send({ do: "next" });
    const hear = listening();
    if (isOver()) return [{ id: "more", keys: ["n"], run: () => begin(), primary: true }, undo];
    if (view.can.match) return [{ id: "more", keys: ["n"], run: () => begin() }, undo];
    if (view.can.score) {
      return scoringControls(view.scoring, { paused, canUndo: view.canUndo }, {
        right: score("alone"),
        helped: score("helped"),
        missed: score("missed"),
        reduced: () => send({ do: "reduce" }),
        skip: next,
        undo: undo.run,
        pause: () => pause(true),
        resume: () => pause(false),
      });
    }
    if (view.right !== null) return [{ id: "next", keys: RIGHT_KEYS, run: next, primary: true }, ...hear, undo];
    if (view.pointed.length) return [{ id: "right", keys: RIGHT_KEYS, run: score("alone"), primary: true }, { id: "wrong", keys: MISSED_KEYS, run: score("missed") }, undo];
    return [...hear.map((control) => ({ ...control, primary: true })), { id: "skip", label: view.scoring.words.skip, keys: SKIP_KEYS, run: next }, undo];
  }

  const asButton = (/** @type {Control} */ control) => controlButton({ label: texts[control.id], ...control }, view.scoring);
  const noteInstead = (/** @type {string} */ sound) => send({ do: "instead", sound });

  function forTheTherapist() {
    if (view.scoring.miss) return askWhatWasSaid(view.scoring, noteInstead, focus);
    if (!isListening() || view.pointed.length) return [];
    if (!isLive()) return h("span", view.noteIfAppSpeaks);
    const isUnexpected = view.adultMustSpeak && !isOn("live-voice");
    return h("span", isUnexpected && h("b", `${texts.unclear_pair} `), view.noteIfAdultSpeaks);
  }

  function question() {
    if (paused) return view.scoring.words.paused;
    if (isOver()) return worded("over");
    return view.right === null ? view.instruction : worded(view.right ? "yes" : "no");
  }

  function standing() {
    if (view.can.match) return fill(texts.tries, { n: view.trial - 1 });
    if (isOver()) return fill(texts.tally, view.tally);
    return [view.target, view.again && texts.again, `${view.trial} / ${view.trials}`].filter(Boolean).join(" · ");
  }

  function draw() {
    root.classList.toggle("plain", view.adult);
    root.classList.toggle("paused", paused);
    const [tabs, chosen, available] = [exercises(), settings(), actions()];
    redraw(top, [view.name, tabs, texts.quit], () => [h("b.name", view.name), tabs.map(asButton)]);
    redraw(options, [chosen, standing(), texts.quit], () => [chosen.map(asButton), h("span.standing", standing())]);
    const hear = question() === view.instruction && hearButton("instruction", texts.hear_instruction, () => say(view.spokenInstruction));
    redraw(ask, [question(), view.spokenInstruction], () => [hear, question()]);
    const pick = (/** @type {number} */ place) => (view.can.pick && view.pointed.length > 0) || point(place);
    panel.update(view.shown, { pick, enabled: true, selected: view.pointed, matched: view.matched, captions: isOn("written") });
    reward.hidden = Boolean(view.shown);
    redraw(reward, [view.adult, reward.hidden], () => !reward.hidden && h(".to-name", !view.adult && picture(star)));
    redraw(strip, [view.scoring.miss, view.noteIfAdultSpeaks, view.pointed, isLive(), isOn("live-voice"), texts.quit], forTheTherapist);
    redraw(buttons, [available, texts.quit], () => available.map(asButton));
    if (document.activeElement === document.body) focus();
  }

  const stopListening = listenToKeys(root, (/** @type {string} */ key, /** @type {KeyboardEvent} */ event) => {
    if (!view || event.target instanceof HTMLSelectElement) return null;
    const note = digitAfterAMiss(view.scoring, event, noteInstead);
    if (note) return note;
    const at = placeOfDigit(event);
    if (view.can.pick && !view.pointed.length && view.shown?.choices[at]) return () => point(at);
    const control = [...actions(), ...settings()].find(({ keys, disabled }) => keys.includes(key) && !disabled);
    // With nothing to do, a space would scroll the page.
    return control?.run ?? (RIGHT_KEYS.includes(key) ? () => {} : null);
  });

  function dropTheRecording() {
    forget(recording);
    URL.revokeObjectURL(recording);
    recording = "";
  }

  function leaveThePrompt() {
    recorder.discard();
    silence();
    dropTheRecording();
  }

  return {
    /** @param {{ view: View, texts: Record<string, string>, icons: Record<string, string>, notice?: string }} data */
    update(data) {
      [view, texts, star] = [data.view, data.texts, data.icons.star];
      const now = JSON.stringify([view.exercise, view.step, view.trial, speech()]);
      if (now !== onScreen) {
        paused = false;
        leaveThePrompt();
        prepare([...speech(), ...view.spokenInstruction]);
        if (isListening() && !isLive() && !view.pointed.length) listen();
      }
      onScreen = now;
      notice.show(data.notice);
      draw();
    },
    focus,
    unmount() {
      stopListening();
      leaveThePrompt();
    },
  };
}
