// The first page on a network: pupils go on to join a room, and the teacher signs in.
import { h, redraw, styles } from "../dom.js";

export async function mount(root) {
  await styles("classroom/classroom");
  root.className = "preau doors";
  const refusal = h("p.refusal", { role: "alert" });

  let unreachable;

  async function signIn(event) {
    event.preventDefault();
    const request = fetch("preau/sign-in", { method: "POST", body: event.target.elements.password.value });
    const answer = await request.then((response) => response.json()).catch(() => null);
    if (!answer) return void (refusal.textContent = unreachable);
    // Streamlit reads cookies only when a page connects.
    if (!answer.refusal) location.assign(".");
    refusal.textContent = answer.refusal?.[document.documentElement.lang] ?? "";
  }

  return {
    update({ texts }) {
      unreachable = texts.unreachable;
      redraw(root, texts, () => [
        h("section", h("h2", texts.pupil), h("a.join", { href: "join" }, texts.join)),
        h(
          "form",
          { onsubmit: signIn },
          h("h2", texts.teacher),
          h("label", texts.password, h("input", { type: "password", name: "password", autocomplete: "current-password", required: true })),
          h("button", texts.sign_in),
          refusal,
        ),
      ]);
    },
  };
}
