// Tic Tac Boum on one child's tablet.
import { button, fill, h, redraw, styles } from "../dom.js";
import { askPanel } from "./ask.js";
import { bombPanel } from "./bomb.js";
import { cardsOf, podium, summary } from "./cards.js";
import { message } from "./message.js";

// A tap that was meant for the round must not skip its summary.
const DEAF_AFTER_ROUND = 1200;

export async function mount(root, send) {
  await styles("tictacboum/cards", "tictacboum/ask");
  let view, texts;
  let endedAt = -Infinity;
  const sendWord = (word) => send({ do: view.debate ? "correct" : view.ask ? "pick" : view.race ? "race" : "word", word });
  const bomb = bombPanel(() => false);
  const asking = await askPanel((at) => sendWord(view.choices[at]));
  const field = h("input", { type: "text", maxlength: 60, autocomplete: "off", autocorrect: "off", spellcheck: "false", autocapitalize: "off", lang: "fr" });
  const submit = h("button.primary");
  const form = h("form", field, submit);
  const [turn, cards, strip, after, buttons] = ["turn", "cards", "strip", "after", "buttons"].map((name) => h(`.${name}`));
  const table = h(".table", cards, bomb.element);
  for (const region of [turn, strip]) region.setAttribute("aria-live", "polite");
  root.className = "ttb pad";
  root.append(turn, table, form, asking.element, strip, after, buttons);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim() || sendWord(field.value)) field.value = "";
  });

  function actions() {
    const { phase, debate } = view;
    const act = (id, event, attributes) => button(id, texts[id], () => performance.now() - endedAt > DEAF_AFTER_ROUND && send(event), attributes);
    if (debate?.forTeacher) return debate.mine && h("p", texts.wait_for_teacher);
    if (debate?.mine) return h("p", texts.say_it);
    if (debate) return [true, false].map((accept) => act(accept ? "i_accept" : "i_refuse", { do: "ballot", accept }, { "aria-pressed": view.myBallot === accept }));
    const forward = phase === "ready" ? "begin" : view.round === view.rounds ? "results" : "next";
    return [
      view.leads && act(forward, { do: phase === "ready" ? "light" : "next" }, { class: "primary" }),
      view.myTurn && view.can.help && Boolean(view.ask?.shown) && act("read_help", { do: "hint" }),
      view.myTurn && view.can.listen && button("listen", texts.listen, asking.listen),
      view.canContest && view.can.type && act("contest", { do: "contest" }),
    ];
  }

  return {
    update(data) {
      const before = view;
      ({ view, texts } = data);
      if (view.summary?.exploded && before && !before.summary) endedAt = performance.now();
      const stillMine = !view.summary && before?.round === view.round && (view.myTurn || view.race);
      if (!stillMine) field.value = "";
      else if (data.refused?.word) field.value ||= data.refused.word;
      const playing = view.phase === "playing" && !view.paused;
      const mine = playing && (view.myTurn || view.race);
      const appears = form.hidden && mine;
      root.dataset.phase = view.phase;
      root.classList.toggle("asks", Boolean(view.ask));
      root.classList.toggle("calm", view.calm);
      table.hidden = strip.hidden = Boolean(view.summary || view.podium);
      after.hidden = !table.hidden;
      bomb.element.hidden = !view.bomb;
      form.hidden = !mine || !view.can.type;
      field.placeholder = texts.type_here;
      field.setAttribute("aria-label", texts.type_here);
      submit.textContent = texts.send;
      const whose = view.correcting ? texts.together : view.race ? texts.everyone : view.myTurn ? texts.my_turn : fill(texts.their_turn, view.active);
      turn.classList.toggle("mine", mine);
      turn.textContent = [fill(texts.round, { n: view.round, of: view.rounds }), !table.hidden && whose].filter(Boolean).join(" · ");
      redraw(cards, [view.challenge, view.phoneme], () => cardsOf(view, texts, data.icons));
      asking.update(table.hidden ? null : view.ask, { picked: null, enabled: mine, audible: mine, ready: view.phase === "ready" }, texts);
      const shown = view.debate && !view.debate.mine ? { ...view, debate: { ...view.debate, suggestions: [] } } : view;
      redraw(strip, [view.debate, view.last, view.ballots, view.paused, view.hint, view.phase, view.ask?.correction], () => (view.correcting || view.debate || view.last || view.paused || view.hint) && message(shown, texts, sendWord));
      redraw(after, [view.summary, view.podium], () => (view.summary ? summary(view.summary, view.calm, texts, data.icons) : view.podium && podium(view.podium, data.icons)));
      redraw(buttons, [view.phase, view.leads, view.debate, view.myBallot, view.last, view.canContest, texts.next, view.myTurn, view.paused, view.can], actions);
      bomb.update(view, texts, data.icons);
      if (appears) field.focus();
      else if (form.hidden) field.blur();
    },
    unmount: bomb.stop,
  };
}
