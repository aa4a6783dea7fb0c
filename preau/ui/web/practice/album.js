// The child's album: after a turn, and between two rounds of the class's bomb.
import { button, h, picture, redraw } from "../dom.js";
import { hearButton } from "../hear_button.js";
import { say } from "../speaker.js";
import { badge } from "./badge.js";

/**
 * @typedef {import("../speaker.js").Speech} Speech
 * @typedef {{ name: string, picture: string, speech: Speech[] }} Sticker
 * @typedef {{ sky: string, ground: string, places: number, stickers: Sticker[] }} Page
 * @typedef {object} View
 * @property {import("./badge.js").Badge} who
 * @property {import("./pad.js").Moment} moment
 * @property {Page[]} pages
 * @property {boolean} hasEarned whether the last picture is this turn's
 * @property {"ready" | "won" | "lost" | null} round
 * @property {Record<string, Speech[]>} spoken
 */

// The green button is where that of the last question was, and a child may still be touching it.
const LEAST_MS_SHOWN = 1500;
const SECONDS_TO_POINT_AT_GREEN = 12;
const SECONDS_TO_CALL_THE_NEXT = 30;
const SAID_OF_A_ROUND = { ready: "wait_for_the_start", won: "class_won", lost: "class_lost" };
const ICON_OF_A_ROUND = { ready: "chronos", won: "trophy", lost: "explosion" };

/** @param {import("./pad.js").Send} send @returns {import("./pad.js").Scene} */
export function albumScene(send) {
  /** @type {HTMLElement} */
  const element = h(".scene.album");
  /** @type {View} */
  let view;
  /** @type {import("./pad.js").Around} */
  let around;
  let [pagesBack, showing] = [0, ""];

  let canLeave = false;
  const leave = () => send({ do: "leave", aim: view.moment });

  function speech() {
    const { spoken, round, hasEarned, pages } = view;
    const newest = hasEarned ? [...spoken.for_your_album, ...(pages.at(-1)?.stickers.at(-1)?.speech ?? [])] : [];
    return round ? spoken[SAID_OF_A_ROUND[round]] : [...spoken.well_done, ...newest];
  }

  /** @param {Page} page */
  function shownPage({ sky, ground, places, stickers }) {
    /** @param {number} at */
    function place(at) {
      const sticker = stickers[at];
      if (!sticker) return h("span.empty");
      const isNew = view.hasEarned && pagesBack === 0 && at === stickers.length - 1;
      return button(`sticker-${at}`, picture(sticker.picture, sticker.name), () => say(sticker.speech), { class: isNew && "new" });
    }
    return h(".page", { style: `--sky:${sky};--ground:${ground}` }, Array.from({ length: places }, (_, at) => place(at)));
  }

  /** @param {"earlier" | "later"} way @param {number} to */
  function turn(way, to) {
    const go = () => {
      pagesBack = to;
      draw();
    };
    return button(way, way === "earlier" ? "‹" : "›", go, { class: "round", disabled: to < 0 || to >= view.pages.length, "aria-label": around.texts[way] });
  }

  function draw() {
    const { texts, icons } = around;
    const { who, pages, round } = view;
    redraw(element, [who, pages, round, pagesBack, texts], () => [
      h(
        ".strip",
        hearButton("instruction", texts.hear, () => say(speech())),
        round && picture(icons[ICON_OF_A_ROUND[round]]),
        h("p.instruction", texts[round ? SAID_OF_A_ROUND[round] : "well_done"]),
        h(".who", badge(who)),
      ),
      shownPage(pages[pages.length - 1 - pagesBack]),
      h(
        ".footer",
        h(".turning", pages.length > 1 && [turn("earlier", pagesBack + 1), turn("later", pagesBack - 1)]),
        round
          ? button("other-name", picture(icons.everyone), leave, { class: "round", "aria-label": texts.other_name, title: texts.other_name })
          : button("finished", "", leave, { class: "green", disabled: !canLeave, "aria-label": texts.finished }),
      ),
    ]);
  }

  return {
    element,
    update(latest, latestAround) {
      [view, around] = [latest, latestAround];
      const moment = `${view.moment.run} ${view.round}`;
      if (moment !== showing) {
        [pagesBack, showing, canLeave] = [0, moment, false];
        setTimeout(() => {
          canLeave = true;
          element.querySelector(".green")?.removeAttribute("disabled");
        }, LEAST_MS_SHOWN);
        // At the end of a round, the projector speaks for all the tablets.
        if (!view.round || view.round === "ready") say(speech());
      }
      draw();
    },
    press: (key) => (key === "Enter" && canLeave && !view.round ? leave : undefined),
    idle(seconds) {
      if (view.round) return;
      if (seconds === SECONDS_TO_POINT_AT_GREEN) say(view.spoken.touch_green);
      if (seconds === SECONDS_TO_CALL_THE_NEXT) leave();
    },
    leave() {
      showing = "";
    },
  };
}
