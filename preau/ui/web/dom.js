// Building blocks for the boards. Text always goes in as text, never as markup.

/** h("p.big", { title }, child...): attributes that start with "on" are listeners; false and null are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") classes.push(...String(value || "").split(" "));
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(rest));
  return element;
}

const nodes = (children) => [children].flat(4).filter((child) => child !== false && child != null && child !== "");

// A button that is replaced between a press and its release loses the click, so its redraw waits.
let pressed = null;
let release;
const postponed = new Map();
addEventListener("pointerdown", ({ target, button }) => {
  if (button !== 0) return;
  clearTimeout(release);
  pressed = target;
}, true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    release = setTimeout(() => {
      pressed = null;
      for (const [element, change] of postponed) redraw(element, ...change);
    }, 30);
  }, true);
}

/** Redraws an element only when what it depends on has changed, and gives the focus back to its twin. */
export function redraw(element, dependsOn, draw) {
  if (element.contains(pressed)) return void postponed.set(element, [dependsOn, draw]);
  postponed.delete(element);
  const key = JSON.stringify(dependsOn);
  if (element.drawnFor === key) return;
  element.drawnFor = key;
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.id;
  element.replaceChildren(...nodes(draw()));
  if (focused) element.querySelector(`[data-id="${focused}"]`)?.focus();
}

export const picture = (src, alt = "") => h("img", { src, alt, draggable: "false" });

/** A word whose letters are marked "sound", "silent" or "plain". */
export const word = (letters) => h("span.word", { lang: "fr" }, letters.map(([text, role]) => h(`span.${role}`, text)));

// A vowel, the y of Yves but not of Yanis, or an h that is known to be mute. engine/texts.py has the same rule.
const ELIDES = /^((?!onz|oui|oua)[aeiouœæ][a-z]|y[^aeiou\W]|yeux|habit|hadri|harmoni|hect|hedwig|helen|heli|helois|henri|herb|hercul|hermi|herve|heur|hilaire|hippo|hirond|hist|hiver|homm|honor|hopit|hora|horl|hort|hote|hubert|hug[ou]|huil|hum[aeio]|hy)/;
const callsForElision = (words) => ELIDES.test(String(words).toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, ""));

/** Puts facts into a text. "de {name}" gives "d’Inès". */
export const fill = (template, facts) =>
  template
    .replace(/(^|\s)(d|qu|jusqu|lorsqu|puisqu)e (?=\{(\w+)\})/gi, (whole, space, stem, name) => (callsForElision(facts[name]) ? `${space}${stem}’` : whole))
    .replace(/\{(\w+)\}/g, (_, name) => facts[name]);

export const button = (id, label, onclick, { key, ...attributes } = {}) =>
  h("button", { type: "button", "data-id": id, onclick, ...attributes }, label, key && h("kbd", key));

const sheets = {};

export function styles(...names) {
  const load = (name) =>
    new Promise((done) => {
      const href = new URL(`${name}.css`, import.meta.url);
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
  return Promise.all(["fonts", "base", ...names].map((name) => (sheets[name] ??= load(name))));
}

/** Shows each refusal for a few seconds. */
export function noticeBar() {
  const element = h(".notice", { role: "alert" });
  let timer;
  const show = (message) => {
    if (!message) return;
    element.textContent = message;
    clearTimeout(timer);
    timer = setTimeout(() => (element.textContent = ""), 6000);
  };
  return { element, show };
}

/** Calls `press` for keys that belong to the board, and gives back the way to stop. */
export function listenToKeys(root, press) {
  const listener = (event) => {
    const { target, key } = event;
    const outside = !root.contains(target) && target.closest("input, textarea, [role=dialog], [role=listbox]");
    const activates = (key === "Enter" || key === " ") && target.closest("button, summary, [role=button]");
    const follows = key === "Enter" && target.closest("a");
    if (outside || activates || follows || event.ctrlKey || event.metaKey || event.altKey) return;
    // A clicker's "black screen" button is the key that an English keyboard marks with a full stop.
    const action = press(event.code === "Period" ? "BlackScreen" : key.length === 1 ? key.toLowerCase() : key, event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}

/** The teacher's choice of font, size and letter case. */
export function applyDisplay({ font = "Andika", size = 100, capitals = false }) {
  const page = document.documentElement;
  page.dataset.font = font;
  page.style.fontSize = `${size}%`;
  // A board fills the window whatever the size, so its text can grow only so much.
  page.style.setProperty("--preau-larger", 1 + (size - 100) / 170);
  page.style.setProperty("--preau-font", font);
  page.style.setProperty("--preau-case", capitals ? "uppercase" : "none");
}
