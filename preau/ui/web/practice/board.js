// A class's practice on the projector: how tablets join, whose turn it is, and the class's bomb.
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { say } from "../speaker.js";
import { bombPanel } from "../tictacboum/bomb.js";
import { boom } from "../tictacboum/sounds.js";
import { badge } from "./badge.js";
import { stars } from "./pleasure.js";

/**
 * @typedef {import("./badge.js").Badge & { place: "waiting" | "called" | "seated" | "done" }} Child
 * @typedef {object} View
 * @property {"turns" | "bomb" | "charts"} way
 * @property {string} code
 * @property {number} tablets how many are awake
 * @property {Child[]} children
 * @property {"ready" | "burning" | "won" | "lost"} phase
 * @property {boolean} calm
 * @property {{ burnt: number, rate: number }} bomb
 * @property {number} left seconds
 * @property {number} seconds of a whole round
 * @property {number} right
 * @property {number} record
 * @property {Record<string, import("../speaker.js").Speech[]>} spoken
 * @property {string} qr empty while no tablet can reach this computer
 * @property {string} address
 * @property {boolean} isHere whether the page is open on the computer that runs Préau
 */

/** In calm mode, a star takes one right answer for every so many children, so that any class can fill the sky. */
const CHILDREN_FOR_A_STAR = 5;
const MOST_STARS = 150;

/** @param {HTMLElement} root @param {import("./pad.js").Send} send */
export async function mount(root, send) {
  await styles("tictacboum/cards", "practice/practice", "practice/desk");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  /** @type {Record<string, string>} */
  let icons;
  const notice = noticeBar();
  const bomb = bombPanel(() => false);
  /** @type {HTMLElement[]} */
  const [door, heading, names, sky, score, orders] = [h(".door"), h(".heading"), h(".badges"), h(".sky"), h(".score"), h(".orders")];
  /** @type {HTMLElement} */
  const arena = h(".arena.ttb", bomb.element, sky, score);
  root.className = "preau practice-board";
  root.append(door, h(".room", heading, names, arena, orders), notice.element);

  const light = () => send({ do: "light" });
  const canLight = () => view.way === "bomb" && view.phase !== "burning";
  const stopKeys = listenToKeys(root, (/** @type {string} */ key) => ([" ", "Enter", "PageDown"].includes(key) && canLight() ? light : undefined));

  function drawTheDoor() {
    const { qr, address, code, tablets, isHere, way } = view;
    door.hidden = view.phase === "burning";
    redraw(door, [qr, address, code, tablets, way, texts], () => [
      qr ? [picture(qr, texts.qr), h("p.address", address), h("p.code", code), h("p.hint", texts.scan_once)] : h("p.hint", texts.shut),
      h("p", h("b", fill(texts.tablets, { n: tablets }))),
      isHere && h("a.here", { href: `join?code=${code}`, target: "preau-practice" }, way === "charts" ? texts.answer_on_this_computer : texts.on_this_computer),
    ]);
  }

  function headline() {
    if (view.way !== "bomb") return view.children.every(({ place }) => place === "done") ? texts.all_done : texts.turns_lead;
    if (view.phase === "won") return view.right > view.record && view.record > 0 ? texts.new_record : texts.class_won;
    return { ready: texts.ready_lead, burning: view.calm ? texts.calm_lead : texts.bomb_lead, lost: texts.class_lost }[view.phase];
  }

  function drawTheRound() {
    const { phase, calm, right, record, left, seconds } = view;
    arena.hidden = view.way !== "bomb" || phase === "ready";
    bomb.element.hidden = calm || phase !== "burning";
    bomb.update({ bomb: { ...view.bomb, cards: 0, turned: 0 }, calm: false }, { turned: "" }, icons);
    sky.hidden = !bomb.element.hidden;
    const lit = Math.min(MOST_STARS, Math.ceil(right / Math.max(1, view.tablets / CHILDREN_FOR_A_STAR)));
    const ending = () => [picture(phase === "won" ? icons.trophy : icons.explosion), phase === "won" && stars(icons.star)];
    sky.classList.toggle("ended", phase !== "burning");
    redraw(sky, [phase, phase === "burning" && lit], () => (phase === "burning" ? Array.from({ length: lit }, () => picture(icons.star)) : ending()));
    redraw(score, [right, record, left, phase, texts], () => [
      h("p.right", h("b", String(right)), texts[right > 1 ? "right_answers" : "right_answer"]),
      record > 0 && h("p.record", picture(icons.trophy), fill(texts.record, { n: record })),
      phase === "burning" && [h("progress", { max: seconds, value: seconds - left, "aria-label": texts.time_left }), !calm && h("p.left", `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`)],
    ]);
  }

  function drawTheOrders() {
    const { way, phase, calm, children } = view;
    const hasGoneRound = way !== "bomb" && children.some(({ place }) => place === "done");
    redraw(orders, [way, phase, calm, hasGoneRound, texts], () => [
      way !== "bomb" && h("p.legend", ["seated", "called", "done"].map((place) => h(`span.${place}`, texts[place]))),
      hasGoneRound && button("go-round-again", texts.go_round_again, () => send({ do: "go_round_again" })),
      canLight() && button("light", texts[phase === "ready" ? "light" : "light_again"], light, { class: "primary", key: texts.space }),
      canLight() && button("calm", texts.calm, () => send({ do: "calm", on: !calm }), { "aria-pressed": calm }),
      phase === "burning" && button("stop", texts.stop, () => send({ do: "stop" })),
    ]);
  }

  return {
    /** @param {{ view: View, texts: Record<string, string>, icons: Record<string, string>, notice?: string }} data */
    update(data) {
      const wasBurning = view?.phase === "burning";
      ({ view, texts, icons } = data);
      notice.show(data.notice);
      if (wasBurning && view.phase === "lost") boom();
      if (wasBurning && view.spoken[view.phase]) say(view.spoken[view.phase]);
      root.dataset.phase = view.phase;
      drawTheDoor();
      redraw(heading, headline(), () => h("h2", headline()));
      names.hidden = view.way === "bomb" && view.phase !== "ready";
      redraw(names, [view.children, texts], () => view.children.map((child) => h(`.${child.place}`, { title: texts[child.place] }, badge(child))));
      drawTheRound();
      drawTheOrders();
    },
    unmount() {
      bomb.stop();
      stopKeys();
    },
  };
}
