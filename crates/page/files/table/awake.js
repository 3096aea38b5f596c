// Keeps the screen on. Plain HTTP has no Wake Lock, but a browser stays awake for a video too: Chromium's must cover a
// fifth of the page, Firefox's must be a stream, and Safari's must be able to sound.

import { h } from "../lib/dom.js";

const FRAME_MS = 2000;

/**
 * @param {HTMLElement} parent
 * @param {AbortSignal} signal
 */
function playNothing(parent, signal) {
  const canvas = h("canvas", { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, canvas.width, canvas.height);
  paint();
  const [stream, timer] = [canvas.captureStream(), setInterval(paint, FRAME_MS)];
  const video = h("video", { class: "awake", playsinline: true, "aria-hidden": true });
  [video.muted, video.srcObject] = [true, stream];
  parent.prepend(video);
  paint();
  const play = () => video.play().catch(() => {});
  const addSilence = () => {
    const audio = new AudioContext();
    stream.addTrack(audio.createMediaStreamDestination().stream.getAudioTracks()[0]);
    video.muted = false;
    signal.addEventListener("abort", () => audio.close());
    play();
  };
  addEventListener("click", addSilence, { signal, once: true });
  signal.addEventListener("abort", () => clearInterval(timer));
  return play;
}

/**
 * @param {HTMLElement} parent It fills the page.
 * @param {AbortSignal} signal
 */
export function keepAwake(parent, signal) {
  /** @type {(() => unknown) | undefined} */
  let play;
  const ask = async () => {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) return lock?.release();
    if (lock) return signal.addEventListener("abort", () => lock.release());
    (play ??= playNothing(parent, signal))();
  };
  // A page that is hidden loses both.
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
