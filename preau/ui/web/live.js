// A board in a Streamlit page, which talks to the server over our websocket. Streamlit only hears of what changes the
// page around it.
import { connect } from "./classroom/line.js";
import { h, styles } from "./dom.js";

/**
 * @typedef {Record<string, unknown>} Facts
 * @typedef {{ hello: Facts, drawnFor: Facts, extra: Facts }} Order what the page asks for
 * @typedef {{ update: (data: Facts) => void, unmount?: () => void, focus?: () => void }} Board
 * @typedef {object} Message
 * @property {string} [module]
 * @property {Facts} [view]
 * @property {Facts} [texts]
 * @property {Facts} [standing]
 * @property {string} [notice]
 * @property {string} [refused] the code of a refusal
 * @property {string} [why] why there is nothing to show
 */

/**
 * @param {HTMLElement} root
 * @param {(event: Facts) => void} tellThePage
 */
export async function mount(root, tellThePage) {
  await styles();
  /** @type {HTMLElement[]} */
  const [banner, stage] = [h("p.banner", { role: "status", hidden: true }), h("div")];
  root.append(h(".preau.afloat", banner), stage);
  /** @type {Order} */
  let order;
  /** @type {Promise<Board> | undefined} */
  let board;
  /** @type {{ greet: () => void, send: (command: Facts) => boolean, close: () => void } | undefined} */
  let line;
  /** @type {Facts | undefined} */
  let icons;
  /** @type {Facts | undefined} */
  let texts;
  /** @type {Facts | undefined} */
  let standing;
  /** @type {Message | undefined} */
  let latest;
  let offline = "";
  let asked = "";

  /** @param {string} text */
  function warn(text) {
    banner.textContent = text;
    banner.hidden = !text;
  }

  function followTheGame() {
    const behind = standing && Object.entries(order.drawnFor).some(([fact, value]) => standing?.[fact] !== value);
    const wanted = behind ? JSON.stringify([standing, order.drawnFor]) : "";
    if (wanted && wanted !== asked) tellThePage({ do: "redraw" });
    asked = wanted;
  }

  /**
   * @param {Message} message
   * @param {Facts} [refused] the command that this message refuses
   */
  async function receive(message, refused) {
    const { module, view, notice, why } = (latest = message);
    const words = (texts = message.texts ?? texts);
    warn(why ?? "");
    stage.inert = !module;
    if (!module) return;
    board ??= import(`./${module}.js`).then((loaded) => loaded.mount(stage, line?.send, tellThePage));
    (await board).update({ view: { ...view, ...order.extra }, texts: words, icons, notice, refused, reason: message.refused });
    standing = message.standing;
    followTheGame();
  }

  const refocus = () => board?.then((shown) => shown.focus?.());
  /** The language switch would otherwise keep the keys. @param {MouseEvent} click */
  const afterTheSwitch = ({ target }) => target instanceof Element && target.closest(".st-key-frame") && setTimeout(refocus);
  document.addEventListener("click", afterTheSwitch, true);

  return {
    /** @param {{ view: Order, icons: Facts, texts: { board_offline: string } }} data */
    update(data) {
      const before = order;
      [order, icons, offline] = [data.view, data.icons, data.texts.board_offline];
      /** @param {boolean} online */
      const setOnline = (online) => warn(online ? "" : offline);
      line ??= connect("board", () => order.hello, receive, setOnline);
      if (before && before.hello.language !== order.hello.language) line?.greet();
      if (latest && JSON.stringify(before.extra) !== JSON.stringify(order.extra)) receive({ ...latest, notice: undefined });
      followTheGame();
    },
    unmount() {
      document.removeEventListener("click", afterTheSwitch, true);
      line?.close();
      board?.then((shown) => shown.unmount?.());
    },
  };
}
