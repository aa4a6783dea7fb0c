// The strip under the cards: a debate, a hint, or the verdict on the last word.
import { button, fill, h, picture, word } from "../dom.js";

export function message(view, texts, sendWord) {
  const { debate, hint, last } = view;
  if (debate) {
    const suggest = (text, at) => button(`suggestion-${at}`, text, () => sendWord(text));
    return h(
      ".verdict.unknown",
      h("span.sign", "?"),
      word(debate.letters),
      h(".why", h("b", fill(debate.forTeacher ? texts.for_teacher : texts.debate, { name: debate.name })), h("span", debate.reason, view.ballots > 0 && ` ${fill(texts.ballots, { n: view.ballots })}`)),
      debate.suggestions.length > 0 && h(".suggestions", texts.did_you_mean, debate.suggestions.map(suggest)),
    );
  }
  if (view.paused) return h(".verdict.unknown", h("span.word", texts.paused));
  if (view.correcting) return h(".verdict.together", h(".why", h("b", view.ask.correction), h("small", texts.touch_it)));
  if (view.ask && last && !last.accepted) return h(".verdict.together", h(".why", h("b", last.reason), view.ask.tappable.length > 0 && h("small", texts.tap_letters)));
  const verdict =
    last &&
    view.phase === "playing" &&
    h(
      `.verdict.${last.accepted ? "yes" : "no"}`,
      h("span.sign", last.accepted ? "✓" : "✗"),
      word(last.letters),
      h(".why", h("b", last.name), h("span", last.reason)),
    );
  if (hint) {
    // The verdict on the child before has had its time.
    const own = last && !last.accepted && verdict;
    return [own, h(".verdict.hint", h("b", texts.hint), hint.picture && picture(hint.picture, texts.hint), h("span.word", hint.text))];
  }
  if (verdict || view.ask) return verdict;
  return h("p.prompt", view.phase === "ready" ? texts.prompt_ready : view.race ? texts.prompt_race : view.invitation);
}
