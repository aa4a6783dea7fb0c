// A screen's connection. It comes back by itself, and sends again what was never acknowledged.
import { aiming } from "../aiming.js";

const RETRY_MS = 1000;
const HEARTBEAT_MS = 1000;

export function connect(path, hello, receive, setOnline) {
  let socket;
  let waiting = [];
  let sent = 0;
  const client = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const sights = aiming(() => waiting.at(-1)?.n ?? 0);
  const transmit = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

  function open() {
    const mine = (socket = new WebSocket(new URL(`../../${path}`, import.meta.url).href.replace(/^http/, "ws")));
    mine.onopen = () => {
      setOnline(true);
      [{ do: "hello", ...hello() }, ...waiting].forEach(transmit);
    };
    mine.onmessage = ({ data }) => {
      if (socket !== mine) return;
      const message = JSON.parse(data);
      const refused = message.refused && waiting.find(({ n }) => n === message.acknowledged);
      waiting = waiting.filter(({ n }) => n > (message.acknowledged ?? 0));
      sights.show(message.moment);
      receive(message, refused);
    };
    mine.onclose = () => {
      if (socket !== mine) return;
      setOnline(false);
      setTimeout(() => socket === mine && open(), RETRY_MS);
    };
  }

  // A tablet that slept may hold a connection that is dead without knowing it.
  function wake() {
    if (document.hidden || (path !== "tablet" && socket.readyState === WebSocket.OPEN)) return;
    const old = socket;
    open();
    old.close();
  }
  document.addEventListener("visibilitychange", wake);
  const heartbeat = setInterval(() => socket.readyState === WebSocket.OPEN && !(path === "tablet" && document.hidden) && socket.send("."), HEARTBEAT_MS);
  open();

  return {
    greet: () => transmit({ do: "hello", ...hello() }),
    send(event) {
      // With no connection nothing seems to happen, so people press again: only the first press is kept.
      if (waiting.length && socket.readyState !== WebSocket.OPEN) return false;
      waiting.push({ ...sights.aim(), ...event, client, n: ++sent });
      transmit(waiting.at(-1));
      return true;
    },
    close() {
      const old = socket;
      socket = { readyState: WebSocket.CLOSED };
      old.close();
      sights.stop();
      clearInterval(heartbeat);
      document.removeEventListener("visibilitychange", wake);
    },
  };
}
