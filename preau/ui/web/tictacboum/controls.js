// What the teacher can do at each moment. One list gives both the buttons and the keys.
import { scoringControls, undoControl } from "../scoring.js";

const FORWARD = [" ", "Enter", "PageDown", "ArrowRight"];
const BACK = ["PageUp", "ArrowLeft"];

/** `board` holds what stays in the browser: the picked answer, and what the buttons do locally. */
export function controls(view, texts, board) {
  const { phase, paused, can, race } = view;
  const running = phase === "playing" && !paused;
  const typing = can.type && (running || phase === "debate");
  const list = [];
  // In a typed game, a key that writes is no shortcut, even in a pause. Only between rounds do Space and arrows play.
  const isForWriting = (key) => {
    if (!can.type) return false;
    if (key === "Backspace" || /^\S$/.test(key)) return true;
    // A late Enter is the end of a word.
    if (key === "Enter") return phase !== "ready";
    if (phase !== "playing" && phase !== "debate") return false;
    return /^ $|Left|Right/.test(key) || (key === "End" && board.typed()) || (key === "BlackScreen" && paused);
  };
  const add = (id, keys, run, primary = false) => {
    list.push({ id, label: texts[id], keys: keys.filter((key) => !isForWriting(key)), run, primary });
  };
  const send = (command) => () => board.send({ do: command, side: board.speaker() });

  if (view.scoring && phase === "playing") {
    return scoringControls(view.scoring, view, {
      right: send("good"),
      helped: send("helped"),
      missed: send("miss"),
      reduced: send("reduce"),
      skip: send("skip"),
      undo: send("undo"),
      pause: send("pause"),
      resume: send("resume"),
    });
  }
  if (phase === "ready") add(view.bomb && !view.calm ? "light" : "begin", [...FORWARD, "F5"], send("light"), true);
  if (phase === "playing" && paused) add("resume", [...FORWARD, "p", "Escape", "b", ".", "BlackScreen", "F5"], send("resume"), true);
  if (phase === "over") add(view.round === view.rounds ? "results" : "next", FORWARD, send("next"), true);
  if (phase === "debate") {
    add("accept", [...FORWARD, "o"], send("accept"), true);
    if (!view.debate.forTeacher) add("tie", ["=", "e"], send("tie"));
    add("refuse", [...BACK, "n"], send("refuse"));
    if (view.debate.hidden && !view.debate.forTeacher) add("reveal", ["r", "F4"], send("reveal"));
    if (view.debate.learnable) add("learn", ["a", "F2"], send("learn"));
  }
  if (running && view.correcting) {
    add("go_on", FORWARD, send("go_on"), true);
  } else if (running && (race || view.choices.length > 0)) {
    const nobody = race && board.speaker() === null;
    add(nobody ? "nobody" : race ? "wins" : "pick", FORWARD, race ? send(nobody ? "stop" : "good") : board.confirm, true);
    add("other", ["PageUp", "ArrowDown"], () => board.move(1));
    add("", ["ArrowUp"], () => board.move(-1));
  } else if (running) {
    add("good", FORWARD, send("good"), !typing);
    list.at(-1).label = view.accept;
    if (can.judge) add("miss", ["x", "ArrowDown"], send("miss"));
    if (can.judge) add("helped", ["a"], send("helped"));
  }
  if (view.canContest) add("contest", ["v", "F2"], send("contest"));
  if (can.help && (running || (phase === "ready" && !view.ask))) add("hint", ["i", "F4"], send("hint"));
  if (running && !race && !view.correcting) add("pause", ["p", "Escape", "b", ".", "BlackScreen", "F5"], send("pause"));
  if (running && !view.bomb && !race) add("give_up", ["d", "F7"], send("give_up"));
  if (running && !view.bomb && !(race && board.speaker() === null)) add("stop", ["t", "End"], send("stop"));
  if (view.scoring) list.push(undoControl(view.scoring, view.canUndo, send("undo")));
  else if (view.canUndo) add("undo", [...BACK, "Backspace", "F8"].filter((key) => !list.some((c) => c.keys.includes(key))), send("undo"));
  return list;
}

export function keyName(key, texts) {
  const names = { " ": texts.space, Escape: texts.escape, End: texts.end, Backspace: "⌫", PageDown: texts.page_down };
  return { ...names, PageUp: texts.page_up, ArrowDown: "↓", ArrowLeft: "←" }[key] ?? key.toUpperCase();
}
