// What one seat holds and may do.
import { button, fill, h, picture } from "../dom.js";
import { signed } from "./house.js";

function handCard(card, seat, texts, send) {
  const announce = () => send({ do: "announce", seat, slot: card.slot });
  return h(
    ".task-card",
    picture(card.picture),
    h("div", h("b", card.text), h("p", `${card.room} · ${card.kind}`), h("p", fill(texts.costs, { costs: card.costs.join(" / ") })), card.deadline && h("p.deadline", card.deadline)),
    button(`announce-${card.slot}`, texts[card.announced ? "announced" : "announce"], announce, { disabled: card.announced }),
  );
}

export function hand(view, seat, texts, send) {
  return view.seats[seat].hand?.map((card) => handCard(card, seat, texts, send)) ?? [];
}

export const describe = (action, texts) => `${action.label} ${signed(action.energy)}${action.fatal ? ` ${texts.fatal}` : ""}`;

export function actions(view, seat, texts, icons, send, choose) {
  const { actions: all, offers, played } = view.seats[seat];
  const asButton = (action) =>
    button(
      `action-${action.choice.join("-")}`,
      [
        h("span.what", action.label, action.detail && h("small", action.detail), action.fatal && h("small.deadline", texts.fatal)),
        h("b.price", { class: !action.energy && "nil" }, signed(action.energy)),
      ],
      () => choose(action),
      { class: action.type, "aria-pressed": action.chosen },
    );
  const offer = ({ kind, name, effect, targets }) =>
    h(
      ".offer",
      picture(icons[kind]),
      h("span.what", h("b", name), h("small", effect)),
      targets.map((target) => button(`bonus-${kind}-${target}`, view.seats[target].name, () => send({ do: "bonus", seat, bonus: kind, target }), { class: view.seats[target].colour })),
    );
  return [
    all.filter((action) => action.type !== "move").map(asButton),
    all.some((action) => action.type === "move") && h("p.help", texts.click_a_room),
    all.length > 0 && button("hint", texts.hint, () => send({ do: "hint", seat })),
    view.hint?.seat === seat && h("p.advice", { role: "status" }, view.hint.text),
    offers.map(offer),
    played.length > 0 && button("withdraw", fill(texts.withdraw, { bonuses: played.join(", ") }), () => send({ do: "withdraw", seat })),
  ];
}
