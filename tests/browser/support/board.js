// A board on a USB cable, with hands on its switches: the real firmware on the emulated chip, or the virtual board.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { PROGRAM } from "./daemon.js";
import { Device } from "./usb.js";

/** The board's time never runs ahead of the real one, unless a test leaps. */
const STEP_MS = 20;
/** South's buttons, and East's GO. */
export const [GO, PAUSE, OTHER_GO] = ["b2", "a2", "n2"];

export class Board extends Device {
  /** The path of a pseudo-terminal, to which the cable goes while `atTerminal`. */
  terminal = "";
  atTerminal = false;
  inBootloader = false;
  /** Hands take no real time, which only a board with no host can bear. */
  isHurried = false;
  /** @type {{restart: boolean, switches: [string, boolean][], write: number[]}} */
  #next = { restart: false, switches: [], write: [] };
  #wanted = 0;
  #process;
  #running;

  /** @param {"virtual" | "emulated"} kind */
  constructor(kind) {
    super();
    const program = join(dirname(PROGRAM), "rlyeh-emulated-board");
    this.#process = spawn(program, ["--pipe", kind], { stdio: ["pipe", "pipe", "inherit"] });
    this.#running = this.#run();
  }

  async #run() {
    const replies = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]();
    while (!this.#process.stdin.writableEnded) {
      const millis = this.isHurried ? Math.max(this.#wanted, STEP_MS) : STEP_MS;
      const [step, pause] = [this.#next, this.isHurried && this.#wanted > 0 ? null : sleep(STEP_MS)];
      const wasWanted = this.#wanted > 0;
      this.#next = { restart: false, switches: [], write: [] };
      this.#process.stdin.write(`${JSON.stringify({ ...step, millis, atTerminal: this.atTerminal })}\n`);
      const { read, inBootloader, terminal } = JSON.parse((await replies.next()).value);
      [this.inBootloader, this.terminal] = [inBootloader, terminal];
      this.say(read);
      if (wasWanted && (this.#wanted -= millis) <= 0) this.emit("waited");
      await pause;
      await sleep(0);
    }
  }

  async close() {
    this.#process.stdin.end();
    await this.#running;
  }

  /** @param {number[]} bytes */
  hear(bytes) {
    this.#next.write.push(...bytes);
  }

  /** @param {number} millis Of the board's own time. */
  async wait(millis) {
    this.#wanted = millis;
    await once(this, "waited");
  }

  async restart() {
    this.#next.restart = true;
    await this.wait(STEP_MS);
  }

  /**
   * @param {string[]} sites
   * @param {boolean} closed
   */
  async set(sites, closed, millis = 160) {
    for (const site of sites) this.#next.switches.push([site, closed]);
    await this.wait(millis);
  }

  /** @param {...string} moves Each to an empty square, as in `h2h4`. */
  async play(...moves) {
    for (const move of moves) {
      const [from, to] = move.match(/[a-o]\d+/g) ?? [];
      await this.set([from ?? ""], false);
      await this.set([to], true, 500);
    }
  }

  /** @param {string[]} sites */
  async press(sites, millis = 200) {
    await this.set(sites, true, millis);
    await this.set(sites, false, 200);
  }
}
