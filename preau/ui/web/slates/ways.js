// The three ways in which a class answers, each shown by a picture.
import { h, picture } from "../dom.js";

/** @typedef {"fingers" | "slate" | "chorus"} Way */

/** @type {Way[]} */
export const WAYS = ["fingers", "slate", "chorus"];

/** @param {Way} way @param {Record<string, string>} texts @returns {HTMLElement} */
export const wayCard = (way, texts) => h(".way", { class: `by-${way}` }, picture(new URL(`${way}.svg`, import.meta.url).href), h("span", texts[way]));
