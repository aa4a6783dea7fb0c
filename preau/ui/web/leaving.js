// Leaves the page before the server stops, so that no "connection lost" follows.

export const mount = () => ({ update: () => location.replace(new URL("closed.html", import.meta.url)) });
