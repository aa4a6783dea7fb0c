// The keys of a presenter's clicker, for the boards that one runs.

export const FORWARD = [" ", "ArrowRight", "ArrowDown", "PageDown", "Enter"];
export const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
// F5 is a clicker's "play" button.
export const AGAIN = ["r", "F5"];
const BLACK = ["b", ".", "BlackScreen"];

/**
 * The key that brings the picture back does nothing else, so that no answer is shown by surprise.
 * @param {string} key
 * @param {boolean} isBlack
 */
export const togglesBlack = (key, isBlack) => BLACK.includes(key) || (isBlack && [...FORWARD, ...BACK, ...AGAIN].includes(key));
