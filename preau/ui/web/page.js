// What the whole document needs: its fonts, its language, and Streamlit's own words in that language.
import { applyDisplay, styles } from "./dom.js";
import { relabel } from "./labels.js";

const LABELS = ["aria-label", "title", "placeholder"];
// Where Streamlit words things itself. Users' text, such as a child called "Close", is never looked at.
const OWN_WORDS = '[data-testid^="stFile"], [role="dialog"], [role="tooltip"], [role="listbox"]:not(:has([aria-selected])), [data-key="__creatable__"], [data-testid="stTopNavSection"], [data-testid="stSkipToContent"], [data-testid="stStatusWidget"], [data-testid="stDownloadButtonError"]';

export function mount(_root, send) {
  styles();
  let swaps = [];

  function swapped(text) {
    if (swaps.length) text = text.replace(/^(\d+)\.(\d)([KMG]?)B$/, (_, whole, tenth, unit) => `${whole},${tenth} ${unit}o`);
    for (const [pattern, wording] of swaps) {
      const match = pattern.exec(text);
      if (match) return wording.replace("{x}", () => match[1]);
    }
    return text;
  }

  function translate() {
    // On a phone, Streamlit's menu is a list whose items are not its children, which a screen reader miscounts.
    for (const part of document.querySelectorAll('[data-testid="stSidebarNav"] :is(ul, li):not([role])')) part.setAttribute("role", "none");
    for (const name of LABELS) {
      for (const element of document.querySelectorAll(`[${name}]:not(.preau *)`)) {
        if (name === "aria-label") {
          relabel(element, swapped);
          continue;
        }
        const [before, after] = [element.getAttribute(name), swapped(element.getAttribute(name))];
        if (after !== before) element.setAttribute(name, after);
      }
    }
    for (const place of document.querySelectorAll(OWN_WORDS)) {
      const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const after = swapped(walker.currentNode.data);
        if (after !== walker.currentNode.data) walker.currentNode.data = after;
      }
    }
  }

  let frame;
  const observer = new MutationObserver((changes) => {
    if (changes.every(({ target }) => target.closest?.(".preau, .js-plotly-plot"))) return;
    // Only the server knows why, and it can say so only in a new run of the page.
    if (changes.some(({ addedNodes }) => addedNodes[0]?.dataset?.testid === "stDownloadButtonError")) send({ do: "download_failed" });
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(translate);
  });
  observer.observe(document.body, { childList: true, subtree: true, characterData: true, attributeFilter: LABELS });

  return {
    update({ view, texts }) {
      document.documentElement.lang = view.language;
      applyDisplay(view.display);
      const asPattern = (english) => new RegExp(`^${english.replace(/[.?]/g, "\\$&").replace("{x}", "(.+)")}$`);
      swaps = view.language === "en" ? [] : Object.entries(texts).map(([english, wording]) => [asPattern(english), wording]);
      translate();
    },
    unmount: () => observer.disconnect(),
  };
}
