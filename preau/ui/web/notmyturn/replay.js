// The house at one turn of a replay.
import { h, redraw, styles } from "../dom.js";
import { drawHouse, gauge } from "./house.js";

export async function mount(root) {
  await styles("notmyturn/board");
  const [house, seats] = [h(".plan", { tabindex: 0 }), h(".seats")];
  root.className = "preau nmt";
  root.append(house, seats);
  return {
    update({ view, texts }) {
      drawHouse(house, view.house);
      redraw(seats, view.seats, () =>
        view.seats.map((seat) => h(`.seat.${seat.colour}`, h(".face", gauge(seat, view.cap, texts), seat.did.map((line) => h("span.plan-line", line))))),
      );
    },
  };
}
