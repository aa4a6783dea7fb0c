// Copies a text with its colours for a word processor, and without them for anything else.

/**
 * False where the browser refuses, or has no Clipboard API, as over plain HTTP.
 * @param {{ html: string, plain: string }} text
 */
export async function copy({ html, plain }) {
  try {
    const item = new ClipboardItem({
      "text/html": new Blob([html], { type: "text/html" }),
      "text/plain": new Blob([plain], { type: "text/plain" }),
    });
    await navigator.clipboard.write([item]);
    return true;
  } catch {
    return false;
  }
}

/**
 * Selects what is on screen, so that the user's own Copy command, which no browser refuses, gives the same result.
 * @param {HTMLElement} shown
 * @param {{ html: string, plain: string }} text
 */
export function selectForCopying(shown, { html, plain }) {
  shown.focus({ preventScroll: true });
  getSelection()?.selectAllChildren(shown);
  const selected = String(getSelection());
  shown.oncopy = (event) => {
    if (String(getSelection()) !== selected) return;
    event.clipboardData?.setData("text/html", html);
    event.clipboardData?.setData("text/plain", plain);
    event.preventDefault();
  };
}
