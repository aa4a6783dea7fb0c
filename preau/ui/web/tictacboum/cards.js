// The two cards of a round, and the screens that follow it.
import { h, picture, word } from "../dom.js";
import { fitted } from "./fit.js";

const LIT = { start: [0], middle: [1], end: [2], anywhere: [0, 1, 2] };
const sized = (text) => ({ style: `--letters:${[...text].length}` });

export function challengeCard({ kind, title, rule, scene, pictures }, icons) {
  const coach = (at) => (LIT[kind].includes(at) ? h(".coach.lit", picture(icons.ear)) : h(".coach"));
  const art = scene ? picture(scene, title) : pictures ? pictures.map((src) => picture(src)) : [0, 1, 2].map(coach);
  return fitted(h(`.card.challenge.${kind}`, !scene && h("p.title.read", title), h(".art", art), h("p.rule.read", rule)));
}

export function phonemeCard({ name, spellings, letter, byLetter, letters, picture: src }, texts) {
  // A theme or a picture is about the letter, so the sound steps back.
  if (byLetter) {
    const both = h("u", `${letter.toUpperCase()} ${letter}`);
    return fitted(h(".card.phoneme", h("p.spellings", texts.the_letter), h("p.symbol", sized(""), both)));
  }
  const [symbol, detail] = name.split(" ");
  const card = h(
    ".card.phoneme",
    h("p.symbol.read", sized(symbol), symbol),
    (detail || spellings.length > 0) && h("p.spellings.read", detail && h("small", detail), spellings.map((one) => h("span", one))),
    h("p.keyword", src && picture(src), word(letters)),
  );
  return fitted(card);
}

export function summary({ exploded, headline, found, wall, caption }, calm, texts, icons) {
  const count = wall.reduce((total, group) => total + group.words.length, 0);
  const group = ({ spelling, words }) =>
    h(
      ".group",
      { style: `flex-grow:${words.length + 3}` },
      h("p.spelling.read", spelling || "…"),
      h("ul", words.map(([letters, said]) => h("li", { class: said && "said" }, said && "✓ ", word(letters)))),
    );
  const loud = exploded && !calm;
  return [
    h(
      ".headline",
      loud && picture(icons.explosion),
      h("div", h("p.big", loud ? `${texts.boom} ${headline}` : headline), h("p.found", found)),
    ),
    h("p.caption", caption),
    h(".wall", { class: count > 50 ? "packed" : count > 30 && "full", tabindex: 0 }, wall.map(group)),
  ];
}

export function podium({ headline, found, rule, steps }, icons) {
  const step = ({ names, points, place }, rank) =>
    h(
      `.step.rank${rank + 1}`,
      h("p.names", { class: names.length > 12 ? "crowd" : names.length > 3 && "many" }, names.map((name) => h("span", name))),
      h(".block", h("b", place), points),
    );
  const whole = h(
    ".podium",
    h(".headline", picture(icons.trophy), h("div", h("p.big", headline), h("p.found", found))),
    rule && h("p.caption", rule),
    steps.length > 0 && h(".steps", steps.map(step)),
  );
  return fitted(whole);
}

/** Where the app asks, the question says it all, so only a sound's card stays. */
export function cardsOf({ ask, challenge, phoneme }, texts, icons) {
  const placed = !ask || challenge.kind !== "anywhere";
  return [placed && challengeCard(challenge, icons), phoneme && phonemeCard(phoneme, texts)];
}
