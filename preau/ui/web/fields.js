// Streamlit sends what was typed only when its field is left, and draws the page again some time later.

const DOWNLOAD = '[data-testid="stDownloadButton"] button';
const QUIET_MS = 400;
const PATIENCE_MS = 15_000;

let typed = false;
let leftAt = -Infinity;

const isBusy = () => performance.now() - leftAt < QUIET_MS || !document.querySelector('[data-test-script-state="notRunning"]');

/** A file is made from what the page last heard, so its download waits for the page. @param {MouseEvent} click */
async function waitForThePage(click) {
  const button = click.target instanceof Element ? click.target.closest(DOWNLOAD) : null;
  if (!button || !click.isTrusted || !isBusy()) return;
  click.preventDefault();
  click.stopImmediatePropagation();
  const [label, start] = [button.textContent, performance.now()];
  for (let calm = 0; calm < 3 && performance.now() - start < PATIENCE_MS; calm = isBusy() ? 0 : calm + 1) {
    await new Promise((next) => setTimeout(next, 50));
  }
  const twin = button.isConnected ? button : [...document.querySelectorAll(DOWNLOAD)].find((one) => one.textContent === label);
  if (twin instanceof HTMLElement) twin.click();
}

/** Going Back leaves no field, so a pause in the typing sends it too. @param {HTMLElement} field */
function sendAsItStands(field) {
  if (document.activeElement !== field || !typed) return;
  field.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;
addEventListener(
  "input",
  ({ target }) => {
    typed = true;
    clearTimeout(pause);
    const isText = target instanceof HTMLElement && target.closest('[data-testid="stTextArea"], [data-testid="stTextInput"]');
    if (isText && !target.closest('[data-testid="stForm"], .st-key-set-cluster')) pause = setTimeout(sendAsItStands, 600, target);
  },
  true,
);
addEventListener(
  "focusout",
  () => {
    if (typed) leftAt = performance.now();
    typed = false;
  },
  true,
);
addEventListener("click", waitForThePage, true);
