// Starts the page, with a host in this tab.

import load, { request, saveClocks, tick } from "rlyeh-wasm";

import { startPage } from "../../page/files/app.js";
import { openStorage } from "./storage.js";
import { publish, table } from "./surroundings.js";
import { prepareWorkers } from "./workers.js";

/** @typedef {Awaited<Parameters<typeof startPage>[0]>} Host */

/** @typedef {import("./storage.js").Trouble | "failed"} Keeping Why this tab is not keeping the games. */

let keeping = /** @type {Keeping} */ (null);

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";
const hasStopped = () => ["elsewhere", "failed"].includes(keeping ?? "");

/** @param {Keeping} trouble */
function tell(trouble) {
  keeping = trouble;
  publish("keeping", JSON.stringify(keeping));
}

/** @type {Host["fetch"]} */
async function answer(path, { method = "GET", body, signal } = {}) {
  if (hasStopped() && method !== "GET") return Response.json({ code: "stopped", error: "" }, { status: 409 });
  const reply = await request(method, path, new Uint8Array(await new Response(body).arrayBuffer()));
  signal?.throwIfAborted();
  return new Response(reply.body.slice(), { status: reply.status, headers: JSON.parse(reply.headers) });
}

/** @type {Host["follow"]} */
function follow(hear) {
  for (const name of /** @type {const} */ (["game", "live", "keeping"]))
    table.addEventListener(name, (event) => hear(name, /** @type {MessageEvent} */ (event).data));
  table.addEventListener("wake", () => hasStopped() || tick());
  tick();
  tell(keeping);
}

/** @returns {Promise<Host>} */
async function openHost() {
  const packed = await fetch(`data:;base64,${embedded("module")}`);
  const bytes = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await bytes.arrayBuffer());
  await load({ module_or_path: module });
  table.addEventListener("panic", () => tell("failed"));
  prepareWorkers(embedded("worker"), module);
  openStorage(tell);
  addEventListener("pagehide", () => hasStopped() || saveClocks());
  // For scripts and tests.
  Object.assign(globalThis, { rlyeh: { fetch: answer } });
  return { fetch: answer, follow, hasAddress: false };
}

startPage(openHost());
