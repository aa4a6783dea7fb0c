// A tablet's connection. It comes back by itself, and sends again what was never acknowledged.

const RETRY_MS = 1000;

export function connect(hello, receive, setOnline) {
  let socket;
  let waiting = [];
  let sent = 0;
  const transmit = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

  function open() {
    const mine = (socket = new WebSocket(new URL("preau/tablet", location.href).href.replace(/^http/, "ws")));
    mine.onopen = () => {
      setOnline(true);
      [{ do: "hello", ...hello() }, ...waiting].forEach(transmit);
    };
    mine.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      waiting = waiting.filter(({ n }) => n > (message.acknowledged ?? 0));
      receive(message);
    };
    mine.onclose = () => {
      if (socket !== mine) return;
      setOnline(false);
      setTimeout(() => socket === mine && open(), RETRY_MS);
    };
  }

  // A tablet that slept may hold a connection that is dead without knowing it.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    const old = socket;
    open();
    old.close();
  });
  open();

  return {
    greet: () => transmit({ do: "hello", ...hello() }),
    send(event) {
      waiting.push({ ...event, n: ++sent });
      transmit(waiting.at(-1));
    },
  };
}
