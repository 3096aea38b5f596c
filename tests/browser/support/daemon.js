// A real `rlyeh serve --virtual`, on loopback, with a data folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Host, until } from "./host.js";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const PROGRAM = process.env.RLYEH ?? join(ROOT, "target/release/rlyeh");

export class Daemon extends Host {
  url = "http://127.0.0.1:0";
  /** The guests' port, once it has been started with one. */
  guests = "";
  #data = mkdtempSync(join(tmpdir(), "rlyeh-page-"));
  /** @type {import("node:child_process").ChildProcess | null} */
  #process = null;

  /**
   * Starts it, or starts it again at the same address.
   * @param {string[]} options
   */
  async start(...options) {
    const board = options.includes("--port") ? [] : ["--virtual"];
    const command = ["serve", ...board, "--data", this.#data, "--listen", new URL(this.url).host, ...options];
    // With no desktop, it opens no browser of its own.
    const child = spawn(PROGRAM, command, { env: { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined } });
    this.#process = child;
    this.url = await new Promise((resolve, reject) => {
      let said = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          const address = (said += text).match(/(http:\/\/127\.0\.0\.1:\d+)\D/);
          this.guests = said.match(/Guests come in at (\S+)\s/)?.[1] ?? "";
          if (address && (this.guests || !options.includes("--guests"))) resolve(address[1]);
        });
      }
      child.on("error", reject).on("exit", () => reject(new Error(`rlyeh stopped: ${said}`)));
    });
    await until(async () => (await this.get("/api/live")).link.in_step, "the board to take the game");
    return this;
  }

  /**
   * Writes a file of its data folder.
   * @param {string} name
   * @param {string | Buffer} content
   * @returns {string} Its path.
   */
  write(name, content) {
    writeFileSync(join(this.#data, name), content);
    return join(this.#data, name);
  }

  /** The link that pairs a device. */
  get link() {
    const token = execFileSync(PROGRAM, ["pair", this.url], { encoding: "utf8" }).match(/token=(\w+)/)?.[1];
    return `${this.url}/pair?token=${token}`;
  }

  /** Pulls the plug. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async close() {
    await this.kill();
    rmSync(this.#data, { recursive: true });
  }

  /** @type {Host["fetch"]} */
  fetch(path, options) {
    return fetch(this.url + path, options);
  }
}
