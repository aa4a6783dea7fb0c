// The arc of a liaison. Its two words stay on one line, so that no line break parts the arc from its letters.
import { h } from "./dom.js";

/** The space or the hyphen that a liaison crosses. @param {unknown} gap @returns {HTMLElement} */
export const arc = (gap) => h("span.liaison", gap);

/** French sets a space before some signs, where a line must not break. @param {string} text */
export const withFixedSpaces = (text) => text.replace(/ (?=[?!:;»])/g, "\u00a0").replace(/« /g, "«\u00a0");

/**
 * Wraps all that lies between two spaces, wherever that holds an arc.
 * @param {(HTMLElement | string)[]} parts
 * @returns {(HTMLElement | string)[]}
 */
export function keepingLiaisonsWhole(parts) {
  /** @type {(HTMLElement | string)[][]} */
  const groups = [[]];
  for (const part of parts.flatMap((part) => /** @type {(HTMLElement | string)[]} */ (typeof part === "string" ? part.split(/([ \t\r\n]+)/) : [part]))) {
    const breaks = typeof part === "string" ? /^[ \t\r\n]/.test(part) : part.classList.contains("unlinked");
    if (breaks) groups.push([part], []);
    else groups[groups.length - 1].push(part);
  }
  const isAnArc = (/** @type {HTMLElement | string} */ part) => typeof part !== "string" && part.classList.contains("liaison");
  return groups.flatMap((group) => (group.some(isAnArc) ? [h("span.linked", group)] : group));
}
