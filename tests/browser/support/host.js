// What tests ask of a table, whoever runs it.

import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 20_000;

/**
 * @param {() => unknown} holds
 * @param {string} what
 */
export async function until(holds, what) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(40);
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export class Host {
  /** The page's address. */
  url = "";

  /** @type {(path: string, options?: {method: string, body: string}) => Promise<Response>} */
  fetch(path) {
    throw new Error(`nothing answers ${path}`);
  }

  /**
   * @param {string} path
   * @returns {Promise<any>}
   */
  async get(path) {
    return (await this.fetch(path)).json();
  }

  /**
   * @param {string} path
   * @param {object | string} [body]
   * @returns {Promise<any>}
   */
  async post(path, body = {}) {
    const response = await this.fetch(path, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  /** @param {string[]} actions */
  async expectActions(actions) {
    let found = "";
    const isRight = async () => (found = String((await this.get("/api/game")).actions)) === String(actions);
    await until(isRight, `the record to be ${actions}`).catch((cause) => {
      throw new Error(`the record is ${found}`, { cause });
    });
  }

  /** Waits until the board is ready for a hand. */
  async atRest() {
    await until(async () => {
      const { board, link, hand } = await this.get("/api/live");
      return link.in_step && board.phase === "playing" && board.at_rest && !hand.chores && !hand.held;
    }, "the board to come to rest");
  }
}
