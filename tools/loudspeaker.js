// For tests and benchmarks: notes each sound that a page plays, in window.played, and takes the device's voices away.
{
  const played = (window.played = []);
  const addresses = new WeakMap();
  const { arrayBuffer } = Response.prototype;
  const { decodeAudioData } = BaseAudioContext.prototype;
  const { start } = AudioBufferSourceNode.prototype;
  let lastTouch = 0;
  addEventListener("pointerup", ({ timeStamp }) => (lastTouch = timeStamp), true);

  Response.prototype.arrayBuffer = async function () {
    const bytes = await arrayBuffer.call(this);
    addresses.set(bytes, this.url);
    return bytes;
  };
  BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
    const sound = await decodeAudioData.call(this, bytes);
    addresses.set(sound, addresses.get(bytes));
    return sound;
  };
  AudioBufferSourceNode.prototype.start = function () {
    const address = addresses.get(this.buffer);
    if (address) {
      const sound = { address, seconds: this.buffer.duration, sinceTheTouch: performance.now() - lastTouch, hasEnded: false };
      sound.outputLatency = 1000 * (this.context.baseLatency + (this.context.outputLatency ?? 0));
      played.push(sound);
      this.addEventListener("ended", () => (sound.hasEnded = true));
    }
    start.call(this);
  };
  Object.defineProperty(window, "speechSynthesis", { value: { getVoices: () => [], cancel() {} } });
}
