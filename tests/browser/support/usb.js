// The computer's side of web-serial.js: its devices, who has each open, and what the browser has granted.

import { EventEmitter, once } from "node:events";

import { installWebSerial } from "./web-serial.js";

/** @import { BrowserContext, Page } from "playwright-core" */

const PIECES = [1, 7, 2, 61, 3, 255, 32, 5, 130];
export const BOARD_IDENTITY = { usbVendorId: 0x1209, usbProductId: 1 };

let plugs = 0;

/** Anything with a serial port. As it is, it answers with a GPS's chatter. */
export class Device extends EventEmitter {
  /** As in Chromium, it is a new port each time that it is plugged in. 0 while it is not. */
  id = 0;
  /** @type {Page | "program" | null} */
  holder = null;
  /** @type {number[]} */
  unread = [];
  /** @type {string | null} The reader gets it after what is unread. */
  error = null;
  opened = 0;
  /** Without one, a grant ends when it is unplugged. */
  hasSerialNumber = true;

  constructor(info = BOARD_IDENTITY) {
    super();
    this.info = info;
  }

  /** @param {number[]} bytes */
  hear(bytes) {
    if (bytes.length) this.say([...Buffer.from("$GPGLL,4709.00,S,12643.00,W\r\n\0")]);
  }

  /** @param {number[]} bytes */
  say(bytes) {
    if (!this.holder || !bytes.length) return;
    this.unread.push(...bytes);
    this.emit("change");
  }

  /** @param {string} error */
  fail(error) {
    this.error = error;
    this.emit("change");
  }

  release() {
    [this.holder, this.unread, this.error] = [null, [], null];
    this.emit("change");
  }
}

export class Usb {
  /** @type {Set<Device>} */
  #devices = new Set();
  /** @type {Set<Device>} */
  granted = new Set();
  /** How often the browser has asked a person to choose. */
  prompts = 0;
  #pieces = 0;
  /** @type {BrowserContext | undefined} */
  #profile;

  /** @param {BrowserContext} profile */
  async install(profile) {
    this.#profile = profile;
    await profile.exposeBinding("usbSystem", ({ page }, call, ...values) => this.#answer(page, call, values));
    await profile.addInitScript(installWebSerial);
  }

  /** @param {Device} device */
  plug(device) {
    device.id = ++plugs;
    this.#devices.add(device);
    this.#announce("connect", device);
  }

  /** @param {Device} device What it has said is still read. */
  unplug(device) {
    if (!this.#devices.delete(device)) return;
    if (device.holder) device.fail("NetworkError");
    this.#announce("disconnect", device);
    if (!device.hasSerialNumber) this.granted.delete(device);
  }

  /** @type {(type: string, device: Device) => void} */
  #announce(type, device) {
    const event = { type, device: { id: device.id, info: device.info } };
    for (const page of (this.granted.has(device) && this.#profile?.pages()) || [])
      page.evaluate(({ type, device }) => Reflect.get(globalThis, "usbEvent")(type, device), event).catch(() => {});
  }

  /** @type {Map<number, Device>} Those that have been opened, by the id that they had then. */
  #ports = new Map();

  /** @type {(page: Page, call: string, values: any[]) => unknown} */
  #answer(page, call, [id, value]) {
    const plugged = [...this.#devices];
    const device = this.#ports.get(id);
    /** @type {(device: Device) => object} */
    const describe = ({ id, info }) => ({ id, info });
    switch (call) {
      case "navigated":
        return plugged.filter(({ holder }) => holder === page).forEach((device) => device.release());
      case "granted":
        return plugged.filter((device) => this.granted.has(device)).map(describe);
      case "choose": {
        this.prompts++;
        const matches = (/** @type {Device} */ { info }) =>
          !id || id.some((/** @type {object} */ filter) => JSON.stringify(filter) === JSON.stringify(info));
        const chosen = plugged.findLast(matches);
        return chosen && (this.granted.add(chosen), describe(chosen));
      }
      case "open": {
        const found = plugged.find((device) => device.id === id && !device.holder);
        if (!found) return false;
        found.release();
        [found.holder, found.opened] = [page, found.opened + 1];
        return Boolean(this.#ports.set(id, found));
      }
      case "read":
        return device && this.#read(page, device, value);
      case "write":
        return plugged.some((it) => it.id === id && it.holder === page) && (device?.hear(value), true);
      case "close":
        return device?.holder === page && device.release();
      case "forget":
        return device && this.granted.delete(device);
    }
  }

  /** @type {(page: Page, device: Device, most: number) => Promise<{pieces: number[][], error: string | null}>} */
  async #read(page, device, most) {
    const { opened } = device;
    const isOurs = () => device.holder === page && device.opened === opened;
    while (isOurs() && !device.unread.length && !device.error) await once(device, "change");
    if (!isOurs()) return { pieces: [], error: "NetworkError" };
    const [bytes, pieces] = [device.unread.splice(0, most), /** @type {number[][]} */ ([])];
    while (bytes.length) pieces.push(bytes.splice(0, PIECES[this.#pieces++ % PIECES.length]));
    const error = device.unread.length ? null : device.error;
    if (error) device.error = null;
    return { pieces, error };
  }
}
