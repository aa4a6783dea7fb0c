// An answer that the server has not yet corrected outlasts a reload, so that the child is never asked twice.

const KEY = "preau-answer";

/** @typedef {{ do: "answer", aim: import("./pad.js").Moment, picked: number[], seconds: number }} Answer */

/** @param {Answer} answer */
export const keep = (answer) => localStorage.setItem(KEY, JSON.stringify(answer));

/** The one that was given at this moment, if any. @param {import("./pad.js").Moment} moment @returns {Answer | null} */
export function givenAt(moment) {
  const answer = JSON.parse(localStorage.getItem(KEY) ?? "null");
  return JSON.stringify(answer?.aim) === JSON.stringify(moment) ? answer : null;
}

export const drop = () => localStorage.removeItem(KEY);
