// Not My Turn being played: the clock, the house, the four seats, and the actions of one of them.
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { drawHouse, gauge, signed } from "./house.js";
import { turnEnding } from "./motion.js";
import { actions, describe, hand } from "./panel.js";
import { ending, lesson, rulesPanel } from "./telling.js";

export async function mount(root, send) {
  await styles("notmyturn/board");
  let view, texts, icons, since, timer, seat, reopening, trying;
  const notice = noticeBar();
  const [clock, countdown, buttons, news, advice, house, seats, cards, panel] = ["clock", "countdown", "buttons", "news", "advice", "plan", "seats", "hand", "panel"].map((name) => h(`.${name}`));
  const rules = rulesPanel();
  for (const told of [news, advice]) told.setAttribute("aria-live", "polite");
  root.className = "preau nmt";
  root.tabIndex = -1;
  root.append(h(".top", clock, countdown, buttons), news, advice, house, seats, cards, panel, rules.element, notice.element);

  const playing = () => view.outcome === "playing";
  const running = () => playing() && view.seconds > 0 && view.phase === "choosing" && !view.paused;
  const nextUndecided = (skipped) => view.mine.find((other) => other !== skipped && !view.seats[other].decided);

  function select(other) {
    if (other !== seat && view.peeking != null) send({ do: "peek", seat: null });
    seat = other;
    draw();
  }

  function choose(action) {
    if (!send({ do: "choose", seat, choice: action.choice })) return;
    view.seats[seat].decided = true;
    // A player who holds a bonus may still want to play it.
    if (view.seats[seat].offers.length === 0) select(nextUndecided(seat) ?? seat);
  }

  function moveTo(target) {
    const room = Number(target.closest("[data-room]")?.dataset.room);
    const move = view.seats[seat]?.actions.find((action) => action.type === "move" && action.room === room);
    if (move) choose(move);
    return move;
  }
  function byKey(event) {
    if (!moveTo(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    root.focus({ preventScroll: true });
  }
  house.addEventListener("click", (event) => moveTo(event.target));
  house.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && byKey(event));
  root.addEventListener("click", (event) => event.detail && root.focus({ preventScroll: true }));

  function tryOut({ target, pointerType, type }) {
    const landing = pointerType === "touch" || type === "pointerleave" ? undefined : target.closest("[data-landing]")?.dataset.landing;
    if (landing === trying) return;
    trying = landing;
    drawSeats();
  }
  for (const type of ["pointermove", "pointerleave", "focusin"]) root.addEventListener(type, tryOut);

  const drawSeats = () => redraw(seats, [view.seats, seat, view.peeking, view.phase, view.outcome, trying], () => view.seats.map(seatCard));

  function offerRooms() {
    for (const room of house.querySelectorAll("[data-room]")) {
      const move = view.seats[seat]?.actions.find((action) => action.type === "move" && action.room === Number(room.dataset.room));
      const attributes = { role: "button", tabindex: 0, "aria-label": move && describe(move, texts), "aria-pressed": move?.chosen, "data-landing": move?.landing };
      for (const [name, value] of Object.entries(attributes)) {
        if (move) room.setAttribute(name, value);
        else room.removeAttribute(name);
      }
      room.querySelector(".price").textContent = move ? signed(move.energy) : "";
    }
  }

  function controls() {
    const control = (id, command, key, primary) => ({ id, key, primary, run: () => send({ do: command, seat }) });
    const choosing = playing() && view.phase === "choosing";
    if (view.tablet) return [playing() && !view.seats[seat].ready && control(choosing ? "ready" : "read", "ready", "Enter", true)].filter(Boolean);
    const ask = (id, asking) => ({
      id,
      run() {
        reopening = asking;
        draw();
      },
    });
    if (!playing()) return reopening ? [control("reopen_yes", "reopen"), ask("reopen_no", false)] : [ask("reopen", true)];
    return [
      view.canUndo && control("undo", "undo", "Backspace"),
      choosing && view.seconds > 0 && control(view.paused ? "resume" : "pause", view.paused ? "resume" : "pause", "p"),
      playing() && (choosing ? control("end", "end", "Enter", true) : control("start", "start", "Enter", true)),
    ].filter(Boolean);
  }

  function seatCard(one, at) {
    const details = [fill(texts.cubes, { n: one.cubes }), ...one.bonuses.map((bonus) => `★ ${bonus}`)].join(" · ");
    const landing = at === seat && trying !== undefined ? Number(trying) : one.landing;
    const face = [
      gauge({ ...one, landing }, view.cap, texts),
      playing() && one.landing === 0 && h("small.deadline", texts.empties),
      h("span.details", one.bot && `${texts.bot} · `, details),
      h("span.plan-line", (view.tablet ? one.ready : one.plan) && "✓ ", one.plan || (playing() && view.phase === "choosing" && texts.undecided)),
      one.reason && one.plan && h("small", one.reason),
    ];
    const mine = view.mine.includes(at) && !view.tablet && playing();
    const peek = () => {
      seat = at;
      send({ do: "peek", seat: view.peeking === at ? null : at });
    };
    const label = view.peeking === at ? texts.hide : fill(texts[one.new ? "look_new" : "look"], { n: one.cards });
    return h(
      `.seat.${one.colour}`,
      { class: at === seat && playing() && "selected" },
      mine ? button(`seat-${at}`, face, () => select(at), { class: "face", "aria-current": at === seat }) : h(".face", face),
      mine && one.cards > 0 && (!one.hand || view.peeking === at) && button(`peek-${at}`, label, peek, { class: `peek ${one.new ? "new" : ""}` }),
    );
  }

  function count() {
    const left = Math.max(0, view.left - (running() ? (performance.now() - since) / 1000 : 0));
    countdown.hidden = !playing() || !view.seconds;
    countdown.textContent = view.paused ? `${Math.ceil(left)} s · ${texts.paused}` : `${Math.ceil(left)} s`;
    countdown.classList.toggle("hurry", running() && left <= 5);
  }

  function draw() {
    root.dataset.outcome = view.outcome;
    root.dataset.turn = view.turn;
    redraw(clock, [view.turn, view.done, view.clock], () => [
      h("p", h("b.time", view.clock), fill(texts.turn, { n: view.turn, of: view.turns }), h("span", fill(texts.done, { n: view.done.length, of: view.tasks })), h("span.finished", view.done.map((src) => picture(src)))),
      h(".cells", Array.from({ length: view.turns }, (_, at) => h("span", { class: at + 1 < view.turn ? "past" : at + 1 === view.turn && "now" }))),
    ]);
    const hint = playing() && seat !== undefined && view.phase === "choosing" && !view.lesson ? [{ id: "hint", run: () => send({ do: "hint", seat }) }] : [];
    const available = [{ id: "rules", run: rules.toggle }, ...hint, ...controls().filter(({ primary }) => !primary || !view.lesson || view.lesson.do === "end")];
    const label = (id) => texts[id === "read" && !view.seats[seat].new ? "go_on" : id];
    redraw(buttons, [available, available.map(({ id }) => label(id))], () => available.map(({ id, run, primary }) => button(id, label(id), run, { class: primary && "primary", key: primary && texts.enter })));
    const reading = playing() && view.phase === "reading" && texts[view.seats.some((one) => one.new) ? "reading" : "nothing_new"];
    redraw(news, [view.ending, view.news, view.lesson, reading, reopening], () => (view.ending ? [ending(view, texts), reopening && h("p", texts.reopen_question)] : view.lesson ? lesson(view.lesson) : [reading, ...view.news].filter(Boolean).map((line) => h("p", line))));
    const advised = view.hint && view.hint.seat === seat && view.hint.text;
    redraw(advice, advised, () => advised);
    drawHouse(house, view.house);
    offerRooms();
    drawSeats();
    rules.update(view.rules, texts);
    root.dataset.lesson = view.lesson?.do ?? "";
    const colour = view.seats[seat]?.colour ?? "";
    cards.className = `hand ${colour}`;
    panel.className = `panel ${colour}`;
    const shown = playing() && seat !== undefined;
    redraw(cards, [view.seats[seat]?.hand, shown, view.lesson], () => shown && hand(view, seat, texts, send));
    redraw(panel, [view.seats[seat], view.hint, shown, view.phase, view.lesson], () => shown && actions(view, seat, texts, icons, send, choose));
    count();
  }

  const stopListening = listenToKeys(root, (key, event) => {
    const digit = Number(/^(?:Digit|Numpad)([1-4])$/.exec(event.code)?.[1]) - 1;
    if (key === "Escape" && !rules.element.hidden) return rules.toggle;
    if (view?.mine.includes(digit)) return () => select(digit);
    // A clicker's "black screen" and "play" buttons.
    if (view && (key === "BlackScreen" || key === "F5")) return controls().find((control) => control.key === "p" || control.id === "start")?.run ?? (() => {});
    return view && controls().find((control) => control.key === key)?.run;
  });

  return {
    update(data) {
      const before = view;
      ({ view, texts, icons } = data);
      since = performance.now();
      if (playing()) reopening = false;
      if (before?.turn !== view.turn || !view.mine.includes(seat)) seat = nextUndecided() ?? view.mine[0];
      notice.show(data.notice);
      timer ??= setInterval(count, 100);
      const ended = before?.outcome === "playing" && (view.turn === before.turn + 1 || !playing());
      const move = ended && turnEnding(root, before.seats, view.seats);
      trying = undefined;
      draw();
      if (move) move();
      if (!before) root.focus({ preventScroll: true });
    },
    focus: () => root.focus({ preventScroll: true }),
    unmount() {
      stopListening();
      clearInterval(timer);
    },
  };
}
