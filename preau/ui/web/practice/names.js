// Who is at this tablet. A child touches their name, and then their animal among others, so that no slip picks another child.
import { button, h, picture, redraw } from "../dom.js";
import { hearButton } from "../hear_button.js";
import { prepare, say } from "../speaker.js";
import { badge } from "./badge.js";

/**
 * @typedef {import("./badge.js").Badge & { taken: boolean, done: boolean }} Child
 * @typedef {{ children: Child[], called: number | null, showsWhoIsDone: boolean, spoken: Record<string, import("../speaker.js").Speech[]> }} View
 */

const ANIMALS_OFFERED = 6;
const FEW = 9;
const SECONDS_TO_PICK_AN_ANIMAL = 30;

/** @template T @param {T[]} things */
const shuffled = (things) => things.map((thing) => ({ thing, order: Math.random() })).sort((a, b) => a.order - b.order).map(({ thing }) => thing);

/** @param {import("./pad.js").Send} send @returns {import("./pad.js").Scene} */
export function namesScene(send) {
  /** @type {HTMLElement} */
  const element = h(".scene.names");
  /** @type {View} */
  let view;
  /** @type {import("./pad.js").Around} */
  let around;
  /** @type {{ child: Child, animals: Child[] } | null} */
  let picked = null;
  let said = "";

  /** @param {Child | null} child */
  function pick(child) {
    const others = new Map(view.children.filter(({ animal }) => animal !== child?.animal).map((other) => [other.animal, other]));
    picked = child && { child, animals: shuffled([child, ...shuffled([...others.values()]).slice(0, ANIMALS_OFFERED - 1)]) };
    draw();
  }

  function everyName() {
    /** @param {Child} child */
    const one = (child) =>
      button(`name-${child.child}`, badge(child), () => pick(child), { disabled: child.taken, class: view.showsWhoIsDone && child.done && "done" });
    return h(".badges", { class: view.children.length <= FEW && "few" }, view.children.map(one));
  }

  /** @param {{ child: Child, animals: Child[] }} choice */
  function animals({ child, animals: offered }) {
    /** @param {Child} other @param {number} place */
    const one = (other, place) =>
      button(`animal-${place}`, picture(other.animal, other.animalName), () => (other === child ? send({ do: "sit", child: child.child }) : pick(null)));
    return [h("p.whose", child.name), h(".animals", offered.map(one))];
  }

  function draw() {
    const { texts, icons } = around;
    const called = view.children.find(({ child }) => child === view.called);
    const asking = picked ? "touch_your_animal" : called ? "pass_it_on" : "touch_your_name";
    const speak = () => say(view.spoken[asking]);
    const toEveryName = () => (called && send({ do: "other_name" }), pick(null));
    redraw(element, [picked ?? [view.children, called], texts], () => [
      h(
        ".strip",
        hearButton("instruction", texts.hear, speak),
        h("p.instruction", texts[asking]),
        (picked || called) && button("other-name", picture(icons.everyone), toEveryName, { class: "round", "aria-label": texts.other_name, title: texts.other_name }),
      ),
      picked ? animals(picked) : called ? button("called", badge(called), () => pick(called), { class: "called" }) : everyName(),
    ]);
    // A room of tablets must not all ask for a name at once, so that one waits for a touch.
    const key = `${asking} ${picked?.child.child ?? called?.child}`;
    if (key !== said && asking !== "touch_your_name") speak();
    said = key;
  }

  return {
    element,
    update(latest, latestAround) {
      [view, around] = [latest, latestAround];
      prepare(Object.values(view.spoken).flat());
      if (around.refused?.do === "sit") picked = null;
      draw();
    },
    idle: (seconds) => void (picked && seconds === SECONDS_TO_PICK_AN_ANIMAL && pick(null)),
    leave() {
      picked = null;
      said = "";
    },
  };
}
