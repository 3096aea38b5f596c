// Finds the board's port with Web Serial, and carries bytes between it and the host, which alone reads them.

import { portIsUnanswered, receive, setPort, tick, usbIdentity } from "rlyeh-wasm";

import { recall, remember } from "../../page/files/lib/preferences.js";
import { changed } from "../../page/files/lib/store.js";
import { hasRealBoard, table, useRealBoard } from "./surroundings.js";

/** @import { PortState, Usb } from "../../page/files/lib/host.js" */

/** USB ignores the speed. The default buffer, of 255 bytes, is smaller than a frame. */
const OPTIONS = { baudRate: 115_200, bufferSize: 16_384 };
/** A board that has stopped reading loses any more than these, and the link sends them again. */
const MOST_WAITING_WRITES = 64;
const SEARCH_MS = 500;

/** @type {WeakSet<SerialPort>} Those on which a board has answered. */
const boards = new WeakSet();
/** @type {WeakSet<SerialPort>} Those on which nothing has. They are left alone until they are plugged in or chosen again. */
const strangers = new WeakSet();
/** @type {SerialPort | undefined} The one that was chosen last, which goes first. */
let chosen;
/** Aborting it closes the open port. */
let session = new AbortController();
let state = /** @type {PortState} */ ("none");
let [isSearching, searchedAt, hasStopped] = [false, -Infinity, false];

const isWanted = () => hasRealBoard() && !hasStopped;

/** @param {PortState} now */
function note(now) {
  if (now === state) return;
  state = now;
  changed();
}

/** Other devices share this identity, and a page cannot see a product's name. Only the hello tells them apart. */
function filter() {
  const [usbVendorId, usbProductId] = usbIdentity();
  return { usbVendorId, usbProductId };
}

/** @param {SerialPort} port */
function mayBeBoard(port) {
  const [info, wanted] = [port.getInfo(), filter()];
  return info.usbVendorId === wanted.usbVendorId && info.usbProductId === wanted.usbProductId && !strangers.has(port);
}

/**
 * Reads until the port is lost or no longer wanted.
 * @param {SerialPort} port
 * @param {AbortSignal} signal
 */
async function readAll(port, signal) {
  // After an error of the line, such as an overrun, there is a new stream. After the loss of the device there is none.
  while (port.readable && !signal.aborted) {
    const reader = port.readable.getReader();
    const cancel = () => reader.cancel().catch(() => {});
    signal.addEventListener("abort", cancel);
    try {
      for (let bytes; (bytes = (await reader.read()).value) && !signal.aborted;) {
        if (!receive(bytes)) continue;
        boards.add(port);
        note("open");
      }
    } catch (error) {
      // An error of the system may repeat without end, so the port is opened anew.
      if (!/^(Break|BufferOverrun|Framing|Parity)Error$/.test(/** @type {Error} */ (error).name)) return;
    } finally {
      signal.removeEventListener("abort", cancel);
      reader.releaseLock();
    }
  }
}

/**
 * Joins an open port to the host, and in the end closes it.
 * @param {SerialPort} port
 * @returns {Promise<boolean>} Whether it was given up because nothing answered.
 */
async function attach(port) {
  const own = (session = new AbortController());
  const { signal } = own;
  const writer = port.writable?.getWriter();
  let [waiting, isUnanswered] = [0, false];
  /** @param {Event} event */
  const write = async (event) => {
    if (waiting >= MOST_WAITING_WRITES) return;
    waiting++;
    await writer?.write(/** @type {MessageEvent} */ (event).data).catch(() => own.abort());
    waiting--;
  };
  table.addEventListener("bytes", write, { signal });
  table.addEventListener("wake", () => (isUnanswered = portIsUnanswered()) && own.abort(), { signal });
  port.addEventListener("disconnect", () => own.abort(), { signal });
  if (isWanted()) {
    setPort(true);
    await readAll(port, signal);
  }
  own.abort();
  if (isWanted()) setPort(false);
  // A port cannot be closed while a stream is locked. Closing it drops what is still to be written.
  writer?.releaseLock();
  await port.close().catch(() => {});
  return isUnanswered;
}

/** @param {SerialPort} port */
async function tryPort(port) {
  try {
    await port.open(OPTIONS);
  } catch {
    // The browser gives one error for a port that is in use and for one that this user may not open.
    return note("busy");
  }
  if (state !== "silent") note("open");
  const isUnanswered = await attach(port);
  if (!isUnanswered) return note(boards.has(port) ? "lost" : "none");
  if (boards.has(port)) return note("silent");
  strangers.add(port);
  note("foreign");
  // A grant that has only just been given is given back, so that no later visit disturbs the device.
  if (port === chosen) await port.forget?.().catch(() => {});
}

async function grantedPorts() {
  return (await navigator.serial.getPorts()).filter(mayBeBoard).sort((a, b) => +(b === chosen) - +(a === chosen));
}

/** It runs by the host's timer, which a hidden tab does not slow. */
async function search() {
  if (isSearching || !isWanted() || performance.now() - searchedAt < SEARCH_MS) return;
  isSearching = true;
  try {
    const [wanted, ports] = [chosen, await grantedPorts().catch(() => note("blocked"))];
    if (ports?.length === 0 && ["busy", "silent"].includes(state)) note("lost");
    for (const port of ports ?? []) if (isWanted() && wanted === chosen) await tryPort(port);
  } finally {
    [isSearching, searchedAt] = [false, performance.now()];
  }
}

/** @param {boolean} isReal */
function use(isReal) {
  session.abort();
  remember("board", isReal ? "real" : "virtual");
  useRealBoard(isReal);
  [searchedAt, state] = [-Infinity, "none"];
  tick();
  changed();
}

/** @type {Usb["connect"]} */
async function connect() {
  if (hasStopped) return "stopped";
  try {
    // Whoever asks with a real board in use wants another port than those that have been tried.
    if (hasRealBoard() || !(await grantedPorts()).length)
      strangers.delete((chosen = await navigator.serial.requestPort({ filters: [filter()] })));
  } catch (error) {
    return /** @type {Error} */ (error).name === "NotFoundError" ? "not-chosen" : "blocked";
  }
  use(true);
  return null;
}

/** Lets the port go for good, as when another tab has taken the game over. */
export function stopSerial() {
  hasStopped = true;
  session.abort();
}

/**
 * Call it before the host opens.
 * @param {string} downloads
 * @returns {Usb}
 */
export function openSerial(downloads) {
  const lack = navigator.serial ? null : isSecureContext ? "unsupported" : "insecure";
  if (!lack) {
    useRealBoard(recall("board") === "real");
    table.addEventListener("wake", search);
    navigator.serial.addEventListener("connect", ({ target }) => strangers.delete(/** @type {SerialPort} */ (target)));
  }
  return { lack, downloads, state: () => state, connect, disconnect: () => hasStopped || use(false) };
}
