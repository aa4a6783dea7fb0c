// A child's tablet: type the code, pick a seat, play.
import { applyDisplay, button, h, noticeBar, picture, redraw, styles } from "../dom.js";
import * as family from "../notmyturn/board.js";
import * as bomb from "../tictacboum/tablet.js";
import { connect } from "./line.js";

const GAMES = { "not-my-turn": [family, "table"], "tic-tac-boum": [bomb, "projector"] };
await styles("classroom/classroom");

const kept = JSON.parse(localStorage.getItem("preau-seat") ?? "{}");
const scanned = new URLSearchParams(location.search).get("code");
const me = { language: "fr", ...kept, ...(scanned && scanned !== kept.code && { code: scanned, token: "" }) };
const remember = (changes) => localStorage.setItem("preau-seat", JSON.stringify(Object.assign(me, changes)));

let texts, icons, board, screen, sitting;
const notice = noticeBar();
const [header, main, offline] = [h("header"), h("main"), h("p.banner", { role: "status", hidden: true })];
document.body.className = "preau tablet";
document.body.append(header, offline, main, notice.element);

const line = connect(() => me, receive, (online) => (offline.hidden = online));

function greet(changes) {
  remember(changes);
  line.greet();
}

function codeForm() {
  const field = h("input", { name: "code", maxlength: 12, autocomplete: "off", autocapitalize: "characters", spellcheck: "false", required: true });
  const submit = (event) => {
    event.preventDefault();
    greet({ code: field.value, token: "" });
  };
  return h("form.enter", { onsubmit: submit }, h("label", texts.join.code, field), h("button.primary", texts.join.enter));
}

function seatList({ groups }) {
  const seat = ({ player, name, colour, taken, bot }, group) => {
    const sit = () => {
      if (!sitting) line.send({ do: "sit", seat: [group, player] });
      sitting = true;
    };
    return button(`sit-${group}-${player}`, name, sit, { class: colour, disabled: taken || bot });
  };
  return [
    h("p.lead", texts.join[groups.length ? "pick" : "locked"]),
    groups.map(({ name, seats }, group) => h("section.bench", h("h2", name), seats.map((one) => seat(one, group)))),
  ];
}

function receive(message) {
  if (message.texts) {
    ({ texts, icons } = message);
    applyDisplay(message.display);
    document.documentElement.lang = me.language;
    offline.textContent = texts.join.offline;
  }
  if ("code" in message) remember({ code: message.code });
  if (message.refused === "wrong_code") remember({ code: "" });
  if (message.token) remember({ token: message.token });
  if ("acknowledged" in message) sitting = false;
  if (message.guest) {
    document.cookie = `preau-guest=${message.guest}; path=/; samesite=strict`;
    location.assign(".");
  }
  // A double tap is refused without a word.
  if (message.refused !== "stale") notice.show(message.notice);
  show(message);
}

function show({ screen: name, view, who, paused, over }) {
  const other = me.language === "fr" ? "en" : "fr";
  redraw(header, [name, who, paused, over, other], () => [
    picture("preau/pictures/logo.svg"),
    h("h1", who ?? "Préau"),
    paused && h("p.banner", { role: "status" }, texts.join.paused),
    over && name === "not-my-turn" && button("replay", texts.join.replay, () => line.send({ do: "replay" }), { class: "primary" }),
    (over || name === "seats") && button("leave", texts.join.leave, () => greet({ code: "", token: "" })),
    button("language", other.toUpperCase(), () => greet({ language: other })),
  ]);
  const identity = GAMES[name] ? `${name} ${me.code}` : name;
  if (identity !== screen) {
    board?.then((old) => old.unmount());
    main.replaceChildren(h("div"));
    board = GAMES[name]?.[0].mount(main.firstChild, line.send);
    screen = identity;
  }
  main.inert = Boolean(paused);
  if (board) board.then((game) => game.update({ view, icons, texts: texts[GAMES[name][1]] }));
  else redraw(main.firstChild, [view, other], () => (view ? seatList(view) : codeForm()));
}
