// A sound for each action, made on the spot so that the page needs no files.

import { button } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { t } from "../text/index.js";

/** @typedef {[from: number, to: number, start: number, seconds: number]} Tone In hertz. */

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  move: [[320, 160, 0, 0.07]],
  capture: [
    [520, 180, 0, 0.06],
    [260, 120, 0.05, 0.1],
  ],
  check: [
    [660, 660, 0, 0.09],
    [880, 880, 0.11, 0.14],
  ],
  landing: [[170, 70, 0, 0.35]],
  meal: [
    [170, 70, 0, 0.3],
    [240, 50, 0.25, 0.45],
  ],
  fall: [
    [392, 392, 0, 0.18],
    [311, 311, 0.2, 0.18],
    [196, 185, 0.4, 0.5],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

const isOn = () => recall("sound") !== "off";

/** @param {import("../lib/types.js").Move} move */
function nameOf({ by, text, events }) {
  if (events.some(({ kind }) => kind === "fell" || kind === "ended")) return "fall";
  const takes = events.some(({ kind }) => kind === "removed");
  if (by === "@") return takes ? "meal" : "landing";
  return text.endsWith("+") ? "check" : takes ? "capture" : "move";
}

/** Safari starts audio only during a click or a key press, and stops it again when the phone is locked. */
export function wakeAudioOnInput() {
  const wake = () => isOn() && (audio ??= new AudioContext()).state !== "running" && audio.resume().catch(() => {});
  for (const input of ["click", "keydown"]) addEventListener(input, wake);
}

/** @param {import("../lib/types.js").Move} move */
export function sound(move) {
  playSound(nameOf(move));
}

/** @param {string} name */
export function playSound(name) {
  // Audio that is not running would later play all that it had saved up.
  if (!isOn() || audio?.state !== "running") return;
  for (const [from, to, start, seconds] of SOUNDS[name]) {
    const [begin, end] = [audio.currentTime + start, audio.currentTime + start + seconds];
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio)];
    tone.frequency.setValueAtTime(from, begin).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(0.3, begin).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(begin);
    tone.stop(end);
  }
}

export function soundButton() {
  const label = () => t(isOn() ? "sound.on" : "sound.off");
  const element = button(label(), () => {
    remember("sound", isOn() ? "off" : "on");
    element.textContent = label();
  });
  element.toggleAttribute("data-repeats");
  return element;
}
