// One recording at a time. The microphone is open only while it records, and nothing here leaves the browser.

/**
 * @param {number} seconds after which it stops by itself
 * @param {(sound: Blob) => void} recorded
 * @param {(problem?: "no_microphone" | "no_permission") => void} changed
 */
export function microphone(seconds, recorded, changed) {
  /** @type {MediaRecorder | null} */
  let recorder = null;
  /** @type {object | null} */
  let wanted = null;

  async function start() {
    const mine = (wanted = {});
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      const release = () => stream.getTracks().forEach((track) => track.stop());
      if (wanted !== mine) return release();
      const running = (recorder = new MediaRecorder(stream));
      const timer = setTimeout(stop, seconds * 1000);
      running.ondataavailable = ({ data }) => {
        clearTimeout(timer);
        release();
        if (wanted === mine && data.size) recorded(data);
      };
      running.start();
      changed();
    } catch (error) {
      changed(error instanceof DOMException && error.name === "NotAllowedError" ? "no_permission" : "no_microphone");
    }
  }

  function stop() {
    if (!recorder) return;
    if (recorder.state !== "inactive") recorder.stop();
    recorder = null;
    changed();
  }

  return {
    isOn: () => recorder !== null,
    toggle: () => (recorder ? stop() : start()),
    discard() {
      wanted = null;
      stop();
    },
  };
}
