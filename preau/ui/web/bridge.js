// Mounts one module of this folder in a Streamlit page, and carries its events to the server.
// Streamlit calls this again whenever the data changes, and merges quick changes of state, so events
// are numbered and stay in the queue until the server acknowledges them.

const folder = new URL("preau/web/", document.baseURI);

function connect(parent) {
  const root = parent.appendChild(document.createElement("div"));
  const link = { client: Math.random().toString(36).slice(2), events: [], sent: 0, data: null };

  function send(event) {
    link.events.push([++link.sent, event]);
    link.setState("queue", { client: link.client, nonce: link.data.line.nonce, events: [...link.events] });
  }

  link.show = async (data) => {
    const { line } = data;
    if (line && link.data?.line.nonce !== line.nonce) link.events = [];
    if (line?.client === link.client) link.events = link.events.filter(([number]) => number > line.acknowledged);
    link.data = data;
    link.board ??= import(new URL(`${data.module}.js`, folder)).then((module) => module.mount(root, send));
    const board = await link.board;
    if (!link.closed) board.update(link.data);
  };

  // Streamlit also asks for the clean-up of a call that newer data overtook, while the board is still on screen.
  link.close = () => {
    if (parent.isConnected || link.closed) return;
    link.closed = true;
    link.board.then((board) => board.unmount?.());
  };
  return link;
}

export default function ({ data, parentElement, setStateValue }) {
  const link = (parentElement.preau ??= connect(parentElement));
  link.setState = setStateValue;
  link.show(JSON.parse(new TextDecoder().decode(data)));
  return link.close;
}
