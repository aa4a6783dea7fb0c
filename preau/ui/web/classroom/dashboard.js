// A room on the projector.
import { button, h, noticeBar, picture, redraw, styles } from "../dom.js";
import { gauge } from "../notmyturn/house.js";

export async function mount(root, send, tellThePage) {
  await styles("notmyturn/board", "classroom/classroom");
  let view, texts, picked;
  const notice = noticeBar();
  const [door, groups] = [h(".door"), h(".groups")];
  root.className = "preau desk";
  const unreached = groups.appendChild(h("details.unreached"));
  root.append(door, groups, notice.element);
  const order = (name, facts = {}, aim = {}, attributes = {}) =>
    button([name, ...Object.values(facts)].join("-"), texts[name] ?? name, () => {
      picked = null;
      send({ do: name, ...facts, aim });
    }, attributes);

  function seat(one, group) {
    const id = `seat-${group}-${one.seat}`;
    const pick = () => {
      picked = picked === id ? null : id;
      draw();
    };
    const state = one.bot ? texts.robot : !one.taken ? texts.empty : one.asleep ? texts.asleep : one.mark;
    const face = one.gauge ? gauge({ name: one.name, energy: one.gauge[0] }, one.gauge[1], texts) : [one.name, Boolean(one.score) && h("b", String(one.score))];
    return button(id, [face, h("small", state)], pick, { class: `${one.colour} ${one.gauge ? "face" : ""} ${one.asleep ? "asleep" : one.taken || one.bot ? "" : "empty"}`, "aria-pressed": picked === id });
  }

  function card({ name, status, seats, left, note, orders, moment, game, taps = [] }, group) {
    const chosen = seats.find((one) => picked === `seat-${group}-${one.seat}`);
    const forSeat = () => [chosen.taken && order("free", { group, seat: chosen.seat }, chosen.moment), chosen.orders.map((one) => order(one, { group, seat: chosen.seat }, moment))];
    return [
      h("p", h("b", name), ` · ${status}`, left != null && h("b", ` · ${left} s`), moment?.paused && h("b", ` · ${texts.stopped}`)),
      h(".places", { class: seats.some((one) => one.gauge) && "nmt" }, seats.map((one) => seat(one, group))),
      h(
        ".orders",
        chosen ? forSeat() : view.projected && game && button(`project-${group}`, texts.project, () => tellThePage({ do: "project", game })),
        note && h("b", note),
        (note || !chosen) && orders.map((one) => order(one, { group }, moment)),
      ),
      taps.length > 0 && h(".orders.taps", texts.misread, taps.map(({ text, at, on }) => button(`pinpoint-${group}-${at}`, text, () => send({ do: "pinpoint", group, at, aim: moment }), { "aria-pressed": on }))),
    ];
  }

  function draw() {
    const stopped = view.paused || view.groups.some((group) => group.moment?.paused);
    redraw(door, [view.qr, view.locked, view.paused, stopped, texts], () => [
      view.qr ? [picture(view.qr, texts.qr), h("p.address", view.address)] : h("p.shut", texts.shut),
      h("p.code", view.code),
      view.locked && h("p", texts.locked),
      h(
        ".orders",
        stopped && order("resume", {}, {}, { class: "primary" }),
        !view.paused && order("pause", {}, {}, { class: !stopped && "primary" }),
        order(view.locked ? "unlock" : "lock"),
        view.orders.map((one) => order(one)),
      ),
    ]);
    unreached.hidden = view.reached;
    redraw(unreached, texts.unreached, () => [h("summary", texts.unreached), h("ul", [1, 2, 3, 4].map((n) => h("li", texts[`check_${n}`])))]);
    view.groups.forEach((group, at) => redraw(groups.children[at + 1] ?? groups.appendChild(h("section")), [group, picked, texts], () => card(group, at)));
  }

  return {
    update(data) {
      ({ view, texts } = data);
      notice.show(data.notice);
      draw();
    },
  };
}
