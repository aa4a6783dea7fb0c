// A screening: a large picture for the child, and beside it the sounds of its word for the therapist.
import { button, fill, h, listenToKeys, noticeBar, picture, redraw, styles } from "../dom.js";
import { HELPED_KEYS, MISSED_KEYS, placeOfDigit, REDUCED_KEYS, RIGHT_KEYS, SKIP_KEYS, UNDO_KEYS } from "../scoring.js";

/**
 * @typedef {{ word: string, mark: "waiting" | "right" | "wrong" | "skipped", said: string, repeated: boolean }} Listed
 * @typedef {{ label: string, instead: string, touched: boolean }} Sound
 * @typedef {{ heard: string, label: string }} Choice
 * @typedef {{ place: number, usual: Choice[], others: Choice[], right: Choice | null }} Question
 * @typedef {{ picture: string, sounds: Sound[], hasCluster: boolean, isHeld: boolean, question: Question | null }} Card
 * @typedef {{ name: string, day: string, at: number, words: Listed[], card: Card | null }} View
 * @typedef {(command: Record<string, unknown>) => void} Send
 */

const KEYS_OF_COMMAND = {
  accept: RIGHT_KEYS,
  reduce: REDUCED_KEYS,
  repeat: HELPED_KEYS,
  skip: SKIP_KEYS,
  back: UNDO_KEYS,
  hold: ["+", "="],
  clear: ["Delete"],
};
const LAST_DIGIT = 9;
const SIGNS = { waiting: "", right: "✓", wrong: "✗", skipped: "–" };

/** @param {HTMLElement} root @param {Send} send @param {Send} tellThePage */
export async function mount(root, send, tellThePage) {
  await styles("therapy/screening");
  /** @type {View} */
  let view;
  /** @type {Record<string, string>} */
  let texts;
  let star = "";
  let isListOpen = false;
  let lastTyped = "";
  const notice = noticeBar();
  const [top, easel, list, heading, sounds, answers, previous, buttons] = ["top", "easel", "list", "heading", "sounds", "answers", "previous", "buttons"].map((name) => h(`.${name}`));
  heading.setAttribute("aria-live", "polite");
  const field = h("input", { type: "text", "data-id": "typed", maxlength: 60, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const [fieldLabel, readButton] = [h("span"), h("button", { type: "submit", "data-id": "read" })];
  const form = h("form", { onsubmit: sendTheTypedWord }, h("label", fieldLabel, field), readButton);
  const middle = h(".middle", easel, h(".desk", previous, heading, sounds, answers, form));
  root.className = "preau screening";
  root.tabIndex = -1;
  root.append(h(".stage", top, middle, list, buttons), notice.element);
  const focus = () => root.focus({ preventScroll: true });
  // After a click, the keys go back to the screening instead of staying on the button.
  root.addEventListener("click", ({ detail, target }) => detail && !form.contains(target) && focus());
  const quit = () => tellThePage({ do: "quit" });
  const digit = (/** @type {number} */ place) => place < LAST_DIGIT && String(place + 1);

  /** A word that was typed and not yet noted must not pass as right. @param {string} command */
  function order(command) {
    const isTyped = command === "accept" && field.value.trim() && field.value !== lastTyped;
    return isTyped ? readButton.click() : send({ do: command });
  }

  /** @param {SubmitEvent} event */
  function sendTheTypedWord(event) {
    event.preventDefault();
    lastTyped = field.value;
    if (field.value.trim()) send({ do: "type", typed: field.value });
    focus();
  }

  /** @param {boolean} open */
  function showTheList(open) {
    isListOpen = open;
    draw();
  }

  /** @param {Listed} listed */
  const result = ({ mark, said, repeated }) => [mark === "wrong" ? `/${said}/` : texts[mark], repeated && texts.was_repeated].filter(Boolean).join(" · ");

  function drawTop() {
    const noted = view.words.filter(({ mark }) => mark !== "waiting").length;
    return [
      h("b.name", view.name),
      h("span.day", fill(texts.title, view)),
      h("progress", { max: view.words.length, value: noted, "aria-label": texts.progress }),
      button("list", texts.all_words, () => showTheList(!isListOpen), { key: "L", "aria-pressed": isListOpen }),
      button("quit", noted === view.words.length ? texts.see_profile : texts.stop, quit),
    ];
  }

  function drawList() {
    return view.words.map((listed, place) => {
      const jump = () => (send({ do: "go", place }), showTheList(false), focus());
      const label = [h("span", { lang: "fr" }, `${place + 1}. ${listed.word}`), h("small", `${SIGNS[listed.mark]} ${result(listed)}`)];
      return button(`word-${place}`, label, jump, { class: listed.mark, "aria-current": place === view.at });
    });
  }

  function drawHeading() {
    const listed = view.words[view.at];
    if (!listed) return h("b", texts.over);
    return [h("b", { lang: "fr" }, listed.word), listed.mark !== "waiting" && h("span.result", result(listed)), h("span.standing", `${view.at + 1} / ${view.words.length}`)];
  }

  /** @param {Card} card */
  function drawSounds({ sounds: all, question }) {
    return all.map(({ label, instead, touched }, place) =>
      button(`sound-${place}`, [h("b", label), instead && h("small", `→ ${instead}`)], () => send({ do: "touch", place }), {
        class: `${instead && "wrong"} ${place === question?.place ? "asked" : ""}`,
        key: !question && digit(place),
        "aria-pressed": touched,
      }),
    );
  }

  /** @param {Card} card */
  function drawAnswers({ sounds: all, question }) {
    if (!question) return [h("p.hint", texts.hint), h("p.hint", texts.hint_several)];
    /** @param {Choice} choice @param {string} id @param {string | false} key */
    const offer = ({ heard, label }, id, key = false) => button(id, label, () => send({ do: "pick", heard }), { key });
    return [
      h("p", fill(texts.instead, { sound: all[question.place].label })),
      h(".usual", question.usual.map((choice, place) => offer(choice, `usual-${place}`, digit(place))), question.right && offer(question.right, "no-error")),
      h(".others", question.others.map((choice, place) => offer(choice, `other-${place}`))),
    ];
  }

  function drawPrevious() {
    const listed = view.words[view.at - 1];
    return listed && listed.mark !== "waiting" && `${listed.word} · ${result(listed)}`;
  }

  function drawButtons() {
    const { card } = view;
    /** @param {string} command @param {string} key @param {Record<string, unknown>} [more] */
    const control = (command, key, more, label = texts[command]) => button(command, label, () => order(command), { key, ...more });
    const back = control("back", "←", { disabled: view.at === 0 && !card?.question });
    if (!card) return [back, button("profile", texts.see_profile, quit, { class: "primary" })];
    const { mark, repeated } = view.words[view.at];
    return [
      back,
      control("accept", texts.space, { class: "primary", disabled: Boolean(card.question) }, mark === "wrong" ? texts.next : texts.accept),
      control("reduce", "G", { disabled: !card.hasCluster }),
      control("hold", "+", { "aria-pressed": card.isHeld }),
      control("repeat", "A", { "aria-pressed": repeated }),
      control("skip", "S"),
      control("clear", texts.delete_key, { disabled: mark !== "wrong" }),
    ];
  }

  function draw() {
    const { card } = view;
    middle.hidden = buttons.hidden = isListOpen;
    list.hidden = !isListOpen;
    form.hidden = !card;
    fieldLabel.replaceChildren(texts.whole_word, h("kbd", "M"));
    field.placeholder = texts.whole_word_example;
    readButton.textContent = texts.read;
    redraw(top, [view.name, view.words, isListOpen, texts.stop], drawTop);
    redraw(list, [isListOpen, view.words, view.at, texts.stop], () => isListOpen && drawList());
    redraw(easel, [card?.picture], () => (card ? picture(card.picture, view.words[view.at].word) : picture(star)));
    redraw(heading, [view.at, view.words[view.at], texts.stop], drawHeading);
    redraw(sounds, [card], () => card && drawSounds(card));
    redraw(answers, [card?.question, card?.sounds, texts.stop], () => (card ? drawAnswers(card) : h("p.hint", texts.over_hint)));
    redraw(previous, [view.at, view.words, texts.stop], drawPrevious);
    redraw(buttons, [view.at, view.words[view.at], card, texts.stop], drawButtons);
    if (document.activeElement === document.body) focus();
  }

  const stopListening = listenToKeys(root, (/** @type {string} */ key, /** @type {KeyboardEvent} */ event) => {
    if (!view) return null;
    if (event.target === field) return key === "Escape" ? focus : null;
    if (key === "l" || (key === "Escape" && isListOpen)) return () => showTheList(!isListOpen);
    // The word is out of sight behind the list, so no key scores it.
    if (isListOpen) return null;
    const pressed = placeOfDigit(event) + 1;
    if (pressed) return () => send({ do: "digit", digit: pressed });
    if (key === "m") return () => field.focus();
    if (MISSED_KEYS.includes(key) && view.card) return () => notice.show(texts.hint);
    if (key === "Escape" && view.card?.question) return () => send({ do: "back" });
    const [command] = Object.entries(KEYS_OF_COMMAND).find(([, keys]) => keys.includes(key)) ?? [];
    return command ? () => order(command) : null;
  });

  return {
    /** @param {{ view: View, texts: Record<string, string>, icons: Record<string, string>, notice?: string, refused?: { do: string } }} data */
    update(data) {
      // A finished screening is opened again to correct a word.
      if (!view && !data.view.card) isListOpen = true;
      if (view?.at !== data.view.at) [field.value, lastTyped] = ["", ""];
      [view, texts, star] = [data.view, data.texts, data.icons.star];
      notice.show(data.notice);
      draw();
      if (data.refused?.do === "type") field.focus();
    },
    focus,
    unmount: stopListening,
  };
}
