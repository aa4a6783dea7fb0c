// A child's tablet: type the code, pick a seat, play.
import { applyDisplay, button, fill, h, noticeBar, picture, redraw, styles } from "../dom.js";
import "../gestures.js";
import { stayAwake } from "./awake.js";
import { connect } from "./line.js";

// Safari 15 mishandles an await outside a function.
const styled = styles("classroom/classroom");

const kept = JSON.parse(localStorage.getItem("preau-seat") ?? "{}");
const scanned = new URLSearchParams(location.search).get("code");
const me = { language: "fr", ...kept, ...(scanned && { code: scanned }) };
const remember = (changes) => localStorage.setItem("preau-seat", JSON.stringify(Object.assign(me, changes)));

let frame, texts, icons, board, screen, sitting;
const notice = noticeBar();
const [header, main, offline] = [h("header"), h("main"), h("p.banner", { role: "status", hidden: true })];
document.body.className = "preau tablet";
document.body.append(header, offline, main, notice.element);

const line = connect("tablet", () => me, (...told) => styled.then(() => receive(...told)), (online) => (offline.hidden = online));

function greet(changes) {
  remember(changes);
  line.greet();
}

/** `held` are the open rooms in which this tablet has a seat. */
function codeForm(joined, held) {
  const field = h("input", { name: "code", maxlength: 12, autocomplete: "off", autocorrect: "off", autocapitalize: "characters", spellcheck: "false", required: true });
  const submit = (event) => {
    event.preventDefault();
    greet({ code: field.value });
  };
  const back = held.includes(me.seated) && button("back", fill(frame.back, { code: me.seated }), () => greet({ code: me.seated }));
  const resting = joined && h("p.resting", picture(icons.rest), fill(frame.resting, { n: joined }));
  return h("form.enter", { onsubmit: submit }, resting, h("label", frame.code, field), h("button.primary", frame.enter), back);
}

function seatList({ groups }) {
  const seat = ({ seat: number, name, colour, taken, bot }, group) => {
    const sit = () => {
      sitting ||= line.send({ do: "sit", group, seat: number });
    };
    return button(`sit-${group}-${number}`, name, sit, { class: colour, disabled: taken || bot });
  };
  return [
    h("p.lead", frame[groups.length ? "pick" : "locked"]),
    groups.map(({ name, seats, group }) => h("section.bench", h("h2", name), seats.map((one) => seat(one, group)))),
  ];
}

function receive(message, refused) {
  texts = message.texts ?? texts;
  if (message.frame) {
    ({ frame, icons } = message);
    applyDisplay(message.display);
    document.documentElement.lang = me.language;
    offline.textContent = frame.offline;
  }
  if ("code" in message) {
    remember({ code: message.code });
    notice.element.textContent = "";
  }
  if (message.refused === "wrong_code") remember({ code: "", seated: me.seated === me.code ? "" : me.seated });
  if (message.module && me.seated !== me.code) remember({ seated: me.code });
  // A reload must find the room that the tablet is in, not the one that it scanned first.
  if (message.frame) history.replaceState(null, "", me.code ? `?code=${me.code}` : location.pathname);
  if (message.token) remember({ token: message.token });
  if ("acknowledged" in message) sitting = false;
  if (message.guest) {
    document.cookie = `preau-guest=${message.guest}; path=/; samesite=strict`;
    location.assign("replay");
  }
  // A double tap is refused without a word.
  if (message.refused !== "stale") notice.show(message.notice);
  show(message, refused);
}

function show({ screen: name, module, view, who, paused, over, replay, why, joined, held = [] }, refused) {
  const other = me.language === "fr" ? "en" : "fr";
  redraw(header, [name, who, paused, over, other], () => [
    picture("preau/pictures/logo.svg"),
    h("h1", who ?? "Préau"),
    paused && h("p.banner", { role: "status" }, frame.paused),
    replay && button("replay", frame.replay, () => line.send({ do: "replay" }), { class: "primary" }),
    (over || name === "seats" || why) && button("leave", frame.leave, () => greet({ code: "" })),
    button("language", other.toUpperCase(), () => greet({ language: other })),
  ]);
  document.body.dataset.screen = name;
  const identity = module ? `${name} ${me.code}` : name;
  if (identity !== screen) {
    board?.then((old) => old.unmount());
    main.replaceChildren(h("div"));
    const stage = main.firstChild;
    board = module ? import(`../${module}.js`).then((loaded) => loaded.mount(stage, line.send)) : null;
    screen = identity;
  }
  main.toggleAttribute("inert", Boolean(paused));
  stayAwake(Boolean(module) && !over);
  if (board) board.then((game) => game.update({ view, icons, texts, refused }));
  else redraw(main.firstChild, [view, why, other, held.includes(me.seated), joined], () => (why ? h("p.lead", why) : view ? seatList(view) : codeForm(joined, held)));
}
