// A small round button with a loudspeaker on it.
import { button } from "./dom.js";

/**
 * @param {string} id
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} attributes
 */
export const hearButton = (id, label, onclick, attributes = {}) =>
  button(id, "", onclick, { class: "hear", "aria-label": label, title: label, ...attributes });
