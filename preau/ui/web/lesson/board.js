// The projector's board for the lesson. It holds every slide, and asks the server only for another lesson.
import { AGAIN, BACK, FORWARD, togglesBlack } from "../clicker.js";
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { wayCard } from "../slates/ways.js";
import { prepare, say, silence } from "../speaker.js";
import { DRAW, fitting, inPrint } from "./slides.js";

/**
 * @typedef {import("./slides.js").Slide} Slide
 * @typedef {object} View what engine/lesson/projected.py sends
 * @property {string} label
 * @property {string[]} week
 * @property {string[]} order
 * @property {import("./slides.js").Forms[]} forms
 * @property {boolean} isSilent
 * @property {string} picture
 * @property {Slide[]} slides
 * @property {import("../speaker.js").Speech[]} closing
 *
 * @typedef {{ slide: Slide, number: number, answered: number }} Screen what one press of the key leads to
 */

const PLACE = "preau-lesson";
/** @type {Record<string, import("../slates/ways.js").Way>} */
const WAYS = { find: "fingers", blend: "chorus", syllables: "chorus", word: "chorus", sentence: "chorus", copy: "slate", dictation: "slate" };

/** @param {View} view @returns {Screen[]} */
function screensOf({ slides, closing }) {
  const all = [{ kind: "title", cards: [], opening: [], answers: [] }, ...slides, { kind: "end", cards: [], opening: closing, answers: [] }];
  return all.flatMap((slide, number) => Array.from({ length: slide.answers.length + 1 }, (_, answered) => ({ slide, number, answered })));
}

/** @param {Screen} screen */
const speechOf = ({ slide, answered }) => (answered ? slide.answers[answered - 1] : slide.opening);

/** Where this tab was before a reload. @param {string} label */
function keptPlace(label) {
  const kept = JSON.parse(sessionStorage.getItem(PLACE) ?? "{}");
  return kept.label === label ? kept.at : 0;
}

/**
 * @param {HTMLElement} root
 * @param {(event: { do: string, label?: string }) => void} tellThePage
 */
export async function mount(root, tellThePage) {
  await styles("slates/ways", "slates/board", "lesson/board");
  const notice = noticeBar();
  /** @type {HTMLElement[]} */
  const [heading, scene, bar, black] = [h(".heading"), h(".scene"), h(".bar"), h(".black", { hidden: true })];
  // It takes its frame from the slates' board.
  root.className = "preau slates lesson";
  root.tabIndex = -1;
  root.append(h(".stage", heading, scene, bar), black, notice.element);
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts = {};
  /** @type {Record<string, string>} */
  let icons = {};
  /** @type {Screen[]} */
  let screens = [];
  let at = 0;
  let isChoosing = false;

  const focus = () => root.focus({ preventScroll: true });
  // A button that kept the focus would take the space bar for itself.
  root.addEventListener("click", ({ detail }) => detail && focus());
  const fillTheScreen = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.());

  /** @param {number | null} named */
  const light = (named) => scene.querySelectorAll(".named").forEach((card, place) => card.classList.toggle("lit", place === named));
  const speak = () => say(speechOf(screens[at]), light) || notice.show(texts.no_voice);

  /** @param {number} place */
  function goTo(place) {
    at = Math.max(0, place);
    isChoosing = false;
    sessionStorage.setItem(PLACE, JSON.stringify({ label: view.label, at }));
    draw();
    silence();
    // The voice says a syllable as its letters meet.
    const sliding = scene.querySelector(".half")?.getAnimations()[0];
    if (sliding) sliding.onfinish = () => black.hidden && speak();
    else speak();
  }

  function leave() {
    if (document.fullscreenElement) document.exitFullscreen();
    tellThePage({ do: "week" });
  }
  const forward = () => (at === screens.length - 1 ? leave() : goTo(at + 1));
  const back = () => goTo(at - 1);

  function toggleBlack() {
    black.hidden = !black.hidden;
    silence();
  }

  function offerOthers() {
    isChoosing = true;
    draw();
  }

  /** @param {string} label */
  function lessonButton(label) {
    const isOpen = label === view.label;
    const open = () => (isOpen ? goTo(0) : tellThePage({ do: "spelling", label }));
    return button(`lesson-${label}`, label, open, { "aria-pressed": isOpen, lang: "fr" });
  }

  function titleScreen() {
    if (isChoosing) return h(".between", h("p.instruction", texts.which), h(".lessons", view.order.map(lessonButton)));
    const letters = inPrint(view.forms);
    return h(
      ".between",
      h("p.instruction", texts.title),
      h(".cover", view.picture && picture(view.picture), h("p.letters", fitting(letters), letters)),
      h("p.help", texts.this_week, view.week.map(lessonButton), button("another", texts.another, offerOthers)),
      h("p.help", texts.keys),
    );
  }

  const endScreen = () => h(".between", h(".stars", picture(icons.star), picture(icons.star), picture(icons.star)), h("p.big", texts.well_done));

  /** @param {string} kind */
  function headingOf(kind) {
    const sense = kind === "hear" ? [picture(icons.ear), h("span", texts.listen)] : [picture(icons.eye), h("span", texts.look)];
    const instruction = kind === "see" && view.isSilent ? texts.see_silent : fill(texts[kind], { letters: inPrint(view.forms) });
    return [kind in WAYS ? wayCard(WAYS[kind], texts) : h(".way.by-sense", sense), h("p.instruction", instruction)];
  }

  /** @param {Screen} screen */
  function forwardLabel({ slide, answered }) {
    if (slide.kind === "title") return texts.begin;
    if (slide.kind === "end") return texts.week;
    return answered < slide.answers.length ? texts.reveal : texts.next;
  }

  /** @param {Screen} screen */
  function controls(screen) {
    return [
      screen.slide.kind !== "end" && button("week", texts.week, leave),
      at > 0 && button("first", texts.first, () => goTo(0)),
      document.fullscreenEnabled && button("screen", texts.screen, fillTheScreen),
      h("p.count", screen.slide.kind in DRAW && fill(texts.progress, { n: screen.number, of: view.slides.length })),
      speechOf(screen).length > 0 && button("again", texts.again, speak, { key: "R" }),
      (at > 0 || isChoosing) && button("back", texts.back, back, { key: "←" }),
      button("forward", forwardLabel(screen), forward, { class: "primary", key: "→" }),
    ];
  }

  function draw() {
    const { slide, number, answered } = screens[at];
    const { kind } = slide;
    root.dataset.kind = kind;
    root.classList.toggle("answered", answered > 0);
    root.classList.toggle("mute", view.isSilent);
    heading.hidden = !(kind in DRAW);
    redraw(heading, [view.label, kind, texts], () => kind in DRAW && headingOf(kind));
    // An answer changes only classes, so that the letters can slide.
    redraw(scene, [view.label, view.week, number, slide, isChoosing, texts], () => {
      if (kind in DRAW) return DRAW[kind](slide.cards, { forms: view.forms, texts, icons });
      return kind === "title" ? titleScreen() : endScreen();
    });
    scene.querySelectorAll(".named").forEach((card, place) => card.classList.toggle("next", place === answered));
    redraw(bar, [view.label, at, isChoosing, texts], () => controls(screens[at]));
    redraw(black, texts, () => button("light", null, toggleBlack, { "aria-label": texts.light }));
    prepare(screens.slice(at, at + 3).flatMap(speechOf));
  }

  /** @param {string} key */
  function press(key) {
    if (!view) return undefined;
    if (togglesBlack(key, !black.hidden)) return toggleBlack;
    if (FORWARD.includes(key)) return forward;
    if (BACK.includes(key)) return back;
    if (AGAIN.includes(key)) return speak;
    return key === "f" ? fillTheScreen : undefined;
  }
  const stopListening = listenToKeys(root, press);
  focus();

  return {
    /** @param {{ view: View, texts: Record<string, string>, icons: Record<string, string> }} data */
    update(data) {
      if (view?.label !== data.view.label) {
        at = view ? 0 : keptPlace(data.view.label);
        isChoosing = false;
        for (const card of data.view.slides.flatMap((slide) => slide.cards)) if (card.picture) new Image().src = card.picture;
        document.fonts.load("1em Playwrite");
        focus();
      }
      ({ view, texts, icons } = data);
      screens = screensOf(view);
      at = Math.min(at, screens.length - 1);
      draw();
    },
    unmount() {
      sessionStorage.removeItem(PLACE);
      stopListening();
      silence();
    },
  };
}
