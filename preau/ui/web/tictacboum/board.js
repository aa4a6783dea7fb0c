// Tic Tac Boum on the projector.
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { askWhatWasSaid, controlButton, digitAfterAMiss } from "../scoring.js";
import { prepare, say } from "../speaker.js";
import { askPanel } from "./ask.js";
import { bombPanel } from "./bomb.js";
import { cardsOf, podium, summary } from "./cards.js";
import { controls, keyName } from "./controls.js";
import { message } from "./message.js";
import * as sounds from "./sounds.js";

// Presses that were meant for the last word must not skip the end of the round.
const DEAF_AFTER_EXPLOSION = 1200;
const DEAF_AFTER_TYPING = 2000;

export async function mount(root, send, tellThePage) {
  await styles("scoring", "tictacboum/cards", "tictacboum/board", "tictacboum/ask");
  let view, texts, icons;
  let picked = null;
  let deafUntil = 0;
  let muted = localStorage.getItem("preau-muted") === "yes";

  const sendWord = (word) => send({ do: view.debate ? "correct" : view.ask ? "pick" : "word", word, side: board.speaker() });
  const board = {
    send,
    typed: () => field.value !== "",
    speaker: () => (view.race ? picked : null),
    confirm: () => (picked === null ? board.move(1) : sendWord(view.choices[picked])),
    move(step) {
      // In a picture round, the place after the last player is "nobody".
      const places = view.race ? view.sides.length + 1 : view.choices.length;
      const from = picked ?? (view.race || step > 0 ? -1 : 0);
      picked = (from + step + places) % places;
      if (view.race && picked === view.sides.length) picked = null;
      draw();
    },
  };

  const notice = noticeBar();
  const bomb = bombPanel(() => !muted);
  const asking = await askPanel((at) => sendWord(view.choices[at]), (at) => send({ do: "pinpoint", at }));
  const field = h("input", { type: "text", maxlength: 60, autocomplete: "off", autocorrect: "off", spellcheck: "false", autocapitalize: "off", lang: "fr" });
  const form = h("form", { onsubmit: submit }, field);
  const [top, cards, who, sides, strip, after, buttons] = ["top", "cards", "who", "sides", "strip", "after", "buttons"].map((name) => h(`.${name}`));
  strip.setAttribute("aria-live", "polite");
  const table = h(".table", cards, asking.element, h(".corner", bomb.element, who));
  const talk = h(".talk", form, strip);
  const saidInstead = h(".said-instead");
  const noteInstead = (sound) => send({ do: "instead", sound });
  root.className = "preau ttb";
  root.tabIndex = -1;
  root.append(h(".stage", top, table, talk, after, sides, saidInstead, buttons), notice.element);
  // After a click, the keys go back to the game instead of staying on the button.
  root.addEventListener("click", (event) => event.detail && !(event.target instanceof HTMLSelectElement) && takeFocus());

  function takeFocus() {
    (form.hidden ? root : field).focus({ preventScroll: true });
  }

  function submit(event) {
    event.preventDefault();
    if (view.debate) return notice.show(texts.vote_first);
    if (view.race && picked === null) return notice.show(texts.who_spoke);
    if (!field.value.trim() || sendWord(field.value)) field.value = "";
  }

  function tools() {
    const mute = () => {
      muted = !muted;
      localStorage.setItem("preau-muted", muted ? "yes" : "no");
      draw();
    };
    prepare(view.phoneme?.speech ?? []);
    const speak = () => say(view.phoneme.speech) || notice.show(texts.no_voice);
    const screen = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.());
    const key = (letter, always) => (view.can.type ? [always] : [letter, always]);
    return [
      view.can.listen && { id: "listen", keys: ["k", "F9"], run: () => asking.listen() || notice.show(texts.no_voice) },
      !table.hidden && !view.can.listen && !view.phoneme?.byLetter && view.phoneme?.keyword && { id: "speak", keys: key("k", "F9"), run: speak },
      (!view.calm || view.can.listen) && { id: "mute", label: texts[muted ? "unmute" : "mute"], keys: key("m", "F10"), run: mute },
      { id: "screen", keys: view.can.type ? [] : ["f"], run: screen },
      { id: "quit", keys: [], run: () => tellThePage({ do: "quit" }) },
    ]
      .filter(Boolean)
      .map((tool) => ({ label: texts[tool.id], ...tool }));
  }

  const asButton = ({ id, label, keys, run, primary }) =>
    id && button(id, label, run, { class: primary && "primary", key: keys.length > 0 && keyName(keys[0], texts) });

  function player() {
    const { active, chronos, race } = view;
    if (race) return h("p.active", { style: "--letters:12" }, texts.everyone);
    if (view.correcting) return h("p.active", { style: "--letters:12" }, texts.together);
    return [
      h("p.label", active.team ? `${active.team} · ${texts.your_turn}` : texts.your_turn),
      h("p.active", { style: `--letters:${[...active.name].length}`, "aria-live": "polite" }, active.name),
      view.bomb && !view.calm && h("p.chronos", { title: texts.chronos_role }, picture(icons.chronos), `${texts.chronos} `, h("b", chronos.name)),
    ];
  }

  function side({ name, score, members, away }, at) {
    if (away) return h("span.side.away", name, h("small", texts.away));
    const content = [name, Boolean(score) && h("b", score > 0 ? `+${score}` : `−${-score}`)];
    if (view.race && view.phase === "playing") {
      const pick = () => {
        picked = at;
        if (view.can.type) draw();
        else send({ do: "good", side: at });
      };
      return button(`side-${at}`, content, pick, { "aria-pressed": picked === at });
    }
    const active = at === view.active.side && !table.hidden && !view.race && !view.correcting;
    return h("span.side", { class: active && "now" }, content, members.length > 0 && h("small", members.join(", ")));
  }

  function draw() {
    const { phase, calm } = view;
    const typing = view.can.type && (phase === "debate" || (phase === "playing" && !view.paused));
    const refocus = form.hidden === typing;
    root.dataset.phase = phase;
    root.classList.toggle("race", view.race);
    root.classList.toggle("calm", calm);
    root.classList.toggle("scored", Boolean(view.scoring));
    saidInstead.hidden = !view.scoring || phase === "finished";
    table.hidden = talk.hidden = phase === "over" || phase === "finished";
    after.hidden = !table.hidden;
    sides.hidden = phase === "finished";
    sides.classList.toggle("crowd", view.sides.length > 14);
    bomb.element.hidden = !view.bomb;
    form.hidden = !typing;
    root.classList.toggle("asks", Boolean(view.ask));
    field.placeholder = texts.type_here;
    field.setAttribute("aria-label", texts.type_here);

    const [available, toolbar] = [controls(view, texts, board), tools()];
    redraw(top, [view.round, view.tally, view.goal, table.hidden, toolbar], () => [
      h("p", h("b", fill(texts.round, { n: view.round, of: view.rounds })), !table.hidden && h("span.tally", view.tally), h("span", view.goal)),
      h(".tools", toolbar.map(asButton)),
    ]);
    redraw(cards, [view.round, view.challenge, view.phoneme], () => cardsOf(view, texts, icons));
    redraw(who, [view.active, view.chronos, view.race, view.correcting, texts.chronos], player);
    redraw(sides, [view.sides, view.active.side, view.race, phase, picked, view.correcting], () => view.sides.map(side));
    redraw(strip, [view.debate, view.hint, view.last, view.attempts, view.paused, phase, view.race, texts.hint, view.ask?.correction], () => message(view, texts, sendWord));
    asking.update(view.ask, { picked, enabled: true, audible: !muted, ready: phase === "ready" }, texts);
    redraw(after, [view.summary, view.podium], () => (view.summary ? summary(view.summary, calm, texts, icons) : view.podium && podium(view.podium, icons)));
    if (view.scoring) redraw(saidInstead, [view.scoring.miss, texts.quit], () => askWhatWasSaid(view.scoring, noteInstead, takeFocus));
    redraw(buttons, available, () => available.map((control) => (view.scoring ? controlButton(control, view.scoring) : asButton(control))));
    if (refocus || document.activeElement === document.body) takeFocus();
  }

  /** A word that came at a bad moment goes back into the field. A rude one does not. */
  const isWorthKeeping = ({ refused, reason }) => refused?.do === "word" && refused.aim.round === view.round - 1 && reason !== "rude_word";

  function explode() {
    deafUntil = performance.now() + DEAF_AFTER_EXPLOSION;
    if (view.calm) return;
    if (!muted) sounds.boom();
    const blast = root.appendChild(h(".blast", picture(icons.explosion)));
    setTimeout(() => blast.remove(), DEAF_AFTER_EXPLOSION);
  }

  const stopListening = listenToKeys(root, (key, event) => {
    if (!view || event.target instanceof HTMLSelectElement) return null;
    const note = view.scoring && digitAfterAMiss(view.scoring, event, noteInstead);
    if (note) return note;
    const words = view.choices;
    // The top row of a French keyboard gives digits only with Shift.
    const numbered = words[Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]) - 1];
    if (numbered) return () => sendWord(numbered);
    const control = [...controls(view, texts, board), ...tools()].find(({ keys, disabled }) => keys.includes(key) && !disabled);
    // A clicker's "play" button would reload the page.
    if (!control && (key === "F5" || key === "BlackScreen")) return () => {};
    if (view.can.type && view.paused && form.hidden && key.length === 1) return () => notice.show(texts.resume_first);
    if (!control && !form.hidden && key.length === 1) field.focus();
    // Someone who has not looked up yet is still typing the word of the round that ended.
    if (view.can.type && view.summary && /^\S$/.test(key)) deafUntil = performance.now() + DEAF_AFTER_TYPING;
    return control && (view.summary && performance.now() < deafUntil ? () => {} : control.run);
  });

  return {
    update(data) {
      const before = view;
      ({ view, texts, icons } = data);
      if (before?.round !== view.round || String(before.choices) !== String(view.choices) || view.correcting) picked = null;
      if (before?.phase === "playing" && view.summary?.exploded) explode();
      if (view.summary || before?.round !== view.round) field.value = "";
      else if (isWorthKeeping(data)) field.value ||= data.refused.word;
      notice.show(data.notice);
      draw();
      bomb.update(view, texts, icons);
      if (!before) takeFocus();
    },
    focus: takeFocus,
    unmount() {
      stopListening();
      bomb.stop();
      asking.silence();
    },
  };
}
