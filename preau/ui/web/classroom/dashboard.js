// A room on the projector.
import { button, h, noticeBar, picture, redraw, styles } from "../dom.js";
import { gauge } from "../notmyturn/house.js";

export async function mount(root, send) {
  await styles("notmyturn/board", "classroom/classroom");
  let view, texts, picked;
  const notice = noticeBar();
  const [door, groups] = [h(".door"), h(".groups")];
  root.className = "preau desk";
  root.append(door, groups, notice.element);
  const heartbeat = setInterval(() => send({ do: "tick" }), 1000);
  const order = (name, facts = {}, attributes = {}) =>
    button([name, ...Object.values(facts)].join("-"), texts[name], () => {
      picked = null;
      send({ do: name, ...facts });
    }, attributes);

  function seat(one, group, cap) {
    const id = `seat-${group}-${one.player}`;
    const pick = () => {
      picked = picked === id ? null : id;
      draw();
    };
    const state = one.bot ? texts.robot : !one.taken ? texts.empty : one.ready ? (view.family ? "✓" : "◀") : "";
    const face = view.family ? [gauge(one, cap, texts), h("small", state || "…")] : [one.name, Boolean(one.score) && h("b", String(one.score)), h("small", state)];
    return button(id, face, pick, { class: `${one.colour} ${view.family ? "face" : ""} ${one.taken || one.bot ? "" : "empty"}`, "aria-pressed": picked === id });
  }

  function debate({ word, hidden, peeking }, group) {
    return [h("b", `${texts.vote} ${word}`), hidden && order(peeking ? "reveal" : "peek", { group }), ["close_vote", "accept", "refuse"].map((name) => order(name, { group }))];
  }

  function card({ name, status, seats, cap, left, over, debate: debated, race }, group) {
    const chosen = seats.find((one) => picked === `seat-${group}-${one.player}`);
    const player = chosen?.player;
    return [
      h("p", h("b", name), ` · ${status}`, left != null && h("b", ` · ${left} s`)),
      h(".places", { class: view.family && "nmt" }, seats.map((one) => seat(one, group, cap))),
      h(
        ".orders",
        chosen && (chosen.taken || chosen.bot) && order("free", { group, player }),
        chosen && view.family && !chosen.bot && !over && order("bot", { group, player }),
        !chosen && !over && (view.family || race) && order("move_on", { group }),
        !chosen && !view.family && order("project", { group }),
        debated && debate(debated, group),
      ),
    ];
  }

  function draw() {
    const stopped = view.paused || view.groups.some((group) => group.stopped);
    redraw(door, [view.qr, view.locked, stopped, texts], () => [
      picture(view.qr, texts.qr),
      h("p.address", view.address),
      h("p.code", view.code),
      view.locked && h("p", texts.locked),
      h(".orders", order(stopped ? "resume" : "pause", {}, { class: "primary" }), order(view.locked ? "unlock" : "lock"), view.family && order("bots")),
    ]);
    view.groups.forEach((group, at) => redraw(groups.children[at] ?? groups.appendChild(h("section")), [group, picked, texts], () => card(group, at)));
  }

  return {
    update(data) {
      ({ view, texts } = data);
      notice.show(data.notice);
      draw();
    },
    unmount: () => clearInterval(heartbeat),
  };
}
