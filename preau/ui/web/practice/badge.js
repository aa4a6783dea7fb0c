// A child's name with their animal, which is how a child who cannot read finds it.
import { h, picture } from "../dom.js";

/** @typedef {{ child: number, name: string, animal: string, animalName: string }} Badge */

/** @param {Badge} badge */
export const badge = ({ name, animal }) => [picture(animal), h("span.name", { style: `--letters:${name.length}` }, name)];
