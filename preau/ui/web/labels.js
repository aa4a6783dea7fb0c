// Streamlit draws a label from its Markdown, but gives a screen reader the Markdown itself.

const COLOURED = /:(?:red|orange|yellow|green|blue|violet|gr[ae]y|primary|small)(?:-background|-badge)?\[((?:\\.|[^\\\]])*)\]/g;
// An escaped sign, which is kept; then bold, an icon, and the invisible joiner that `markdown_safe` adds.
const MARKUP = /\\([!-/:-@[-`{-~])|\*\*|:material\/\w+:|\u2060/g;
// These are named after an option or a file, which is never Markdown.
const ALREADY_PLAIN = '[data-testid="stMultiSelectTagsContainer"] :not(input), [role="option"], [data-testid^="stFileChip"]';

/** The labels that we wrote. Read as Markdown a second time, a name would lose its own asterisks. @type {WeakMap<Element, string>} */
const written = new WeakMap();

/** @param {string} markdown */
const withoutMarkup = (markdown) => markdown.replace(COLOURED, "$1").replace(MARKUP, "$1").trim();

/**
 * Makes an element's label for screen readers say what the screen shows.
 * @param {Element} element
 * @param {(label: string) => string} translated
 */
export function relabel(element, translated) {
  const before = element.getAttribute("aria-label") ?? "";
  const isPlain = written.get(element) === before || element.closest(ALREADY_PLAIN);
  const after = translated(isPlain ? before : withoutMarkup(before));
  written.set(element, after);
  if (after !== before) element.setAttribute("aria-label", after);
}
