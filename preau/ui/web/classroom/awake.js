// Keeps a tablet's screen on during a game. Browsers allow it only over TLS, so the dashboard also shows who sleeps.

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function request() {
  // A browser lets go of the lock whenever its page is hidden.
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

document.addEventListener("visibilitychange", request);

/** @param {boolean} playing */
export function stayAwake(playing) {
  if (playing === wanted) return;
  wanted = playing;
  lock?.then((held) => held?.release());
  request();
}
