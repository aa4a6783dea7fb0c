// Children by kind of chart question: the class grid, with headings that wrap.
import { styles } from "../dom.js";
import { mount as mountGrid } from "../reading/grid.js";

/** @type {typeof mountGrid} */
export async function mount(root, send) {
  const grid = await mountGrid(root, send);
  await styles("practice/kinds");
  root.classList.add("chart-kinds");
  return grid;
}
