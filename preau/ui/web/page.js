// What the whole document needs: its fonts and its language.
import { styles } from "./dom.js";

export function mount() {
  styles();
  return {
    update({ view }) {
      document.documentElement.lang = view.language;
    },
  };
}
