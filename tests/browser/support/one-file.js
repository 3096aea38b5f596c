// rlyeh.html, opened from disk. Its table is inside the page, so that is where requests go.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { ROOT } from "./daemon.js";
import { Host } from "./host.js";

export const ONE_FILE = pathToFileURL(process.env.RLYEH_HTML ?? join(ROOT, "target/web/rlyeh.html")).href;

/**
 * Puts it on a static host, where any other page is empty.
 * @param {import("node:test").TestContext} test
 */
export async function serveOneFile(test) {
  const server = createServer(({ url = "" }, response) => {
    response.setHeader("content-type", "text/html").end(/^\/(\?|$)/.test(url) ? readFileSync(new URL(ONE_FILE)) : "");
  }).listen(0, "127.0.0.1");
  test.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}

export class OneFile extends Host {
  url = ONE_FILE;
  #page;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    super();
    this.#page = page;
  }

  /** @type {Host["fetch"]} */
  async fetch(path, options) {
    await this.#page.waitForFunction(() => "rlyeh" in globalThis);
    const { status, text } = await this.#page.evaluate(
      async ({ path, options }) => {
        const response = await Reflect.get(globalThis, "rlyeh").fetch(path, options);
        return { status: response.status, text: await response.text() };
      },
      { path, options },
    );
    return new Response(text, { status });
  }
}
