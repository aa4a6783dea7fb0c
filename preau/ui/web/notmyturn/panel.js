// What one seat holds and may do.
import { button, fill, h, picture } from "../dom.js";
import { signed } from "./house.js";

const prices = ({ costs, crew }, texts) =>
  h(
    "span.prices",
    h("small", texts.each_pays),
    costs.map((cost, at) => h("span", { class: at + 1 === crew && "today" }, h("small", at ? fill(texts.crew_n, { n: at + 1 }) : texts.crew_1), h("b", String(cost)))),
  );

function handCard(card, seat, texts, send, lesson) {
  const announce = () => send({ do: "announce", seat, slot: card.slot });
  return h(
    ".task-card",
    picture(card.picture),
    h("div", h("p", h("b", card.text), " ", h("small.quip", card.quip)), h("p", `${card.room} · ${card.kind}`), card.deadline && h("p.deadline", card.deadline), prices(card.prices, texts)),
    button(`announce-${card.slot}`, texts[card.announced ? "announced" : "announce"], announce, { disabled: card.announced || Boolean(lesson && lesson.do !== "announce"), class: lesson?.do === "announce" && "wanted" }),
  );
}

export function hand(view, seat, texts, send) {
  return view.seats[seat].hand?.map((card) => handCard(card, seat, texts, send, view.lesson)) ?? [];
}

export const describe = (action, texts) => `${action.label} ${signed(action.energy)}${action.fatal ? ` ${texts.fatal}` : ""}`;

export function actions(view, seat, texts, icons, send, choose) {
  const { actions: all, offers, played, job } = view.seats[seat];
  const moves = all.filter((action) => action.type === "move");
  const asButton = (action) =>
    button(
      `action-${action.choice.join("-")}`,
      [
        h("span.what", action.label, action.detail && h("small", action.detail), action.fatal && h("small.deadline", texts.fatal)),
        action.prices && prices(action.prices, texts),
        h("b.price", { class: !action.energy && "nil" }, signed(action.energy)),
      ],
      () => choose(action),
      { class: `${action.type} ${view.lesson?.do === "choose" ? "wanted" : ""}`, "data-landing": action.landing, "aria-pressed": action.chosen },
    );
  const offer = ({ kind, name, effect, targets }) =>
    h(
      ".offer",
      picture(icons[kind]),
      h("span.what", h("b", name), h("small", effect)),
      targets.map((target) => button(`bonus-${kind}-${target}`, view.seats[target].name, () => send({ do: "bonus", seat, bonus: kind, target }), { class: view.seats[target].colour })),
    );
  return [
    job && prices(job, texts),
    all.filter((action) => action.type !== "move").map(asButton),
    moves.length > 0 && h(".moves", moves.map(asButton)),
    moves.length > 0 && !view.lesson && h("p.help", texts.click_a_room),
    offers.map(offer),
    played.length > 0 && button("withdraw", fill(texts.withdraw, { bonuses: played.join(", ") }), () => send({ do: "withdraw", seat })),
  ];
}
