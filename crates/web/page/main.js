// Starts the table in this tab, puts it in the daemon's place, and then starts the page.

import load, { request, saveClocks, tick } from "rlyeh-wasm";

import { host } from "../../page/files/lib/host.js";
import { changed, store } from "../../page/files/lib/store.js";
import { t } from "../../page/files/text/index.js";
import { followLinks } from "./links.js";
import { openStorage } from "./storage.js";
import { table } from "./surroundings.js";
import { prepareWorkers } from "./workers.js";

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";
const hasStopped = () => ["elsewhere", "failed"].includes(store.keeping ?? "");

/** @param {import("./storage.js").Trouble | "failed"} trouble */
function tell(trouble) {
  store.keeping = trouble;
  queueMicrotask(changed);
}

/** @type {typeof host.fetch} */
async function answer(path, { method = "GET", body, signal } = {}) {
  if (hasStopped() && method !== "GET") return Response.json({ code: "stopped", error: "" }, { status: 409 });
  const reply = await request(method, path, new Uint8Array(await new Response(body).arrayBuffer()));
  signal?.throwIfAborted();
  return new Response(reply.body.slice(), { status: reply.status, headers: JSON.parse(reply.headers) });
}

/** @type {typeof host.follow} */
function follow(hear) {
  for (const name of /** @type {const} */ (["game", "live"]))
    table.addEventListener(name, (event) => hear(name, /** @type {MessageEvent} */ (event).data));
  table.addEventListener("wake", () => hasStopped() || tick());
  tick();
}

async function start() {
  const packed = await fetch(`data:;base64,${embedded("module")}`);
  const bytes = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await bytes.arrayBuffer());
  await load({ module_or_path: module });
  table.addEventListener("panic", () => tell("failed"));
  prepareWorkers(embedded("worker"), module);
  openStorage(tell);
  addEventListener("pagehide", () => hasStopped() || saveClocks());
  Object.assign(host, { isDaemon: false, fetch: answer, follow });
  // For scripts and tests.
  Object.assign(globalThis, { rlyeh: { fetch: answer } });
  followLinks();
  await import("../../page/files/main.js");
}

start().catch((error) => document.getElementById("view")?.append(`${t("keeping.unsupported")} (${error})`));
