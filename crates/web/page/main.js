// Starts the page, with a host in this tab.

import load, { request, saveClocks, tick } from "rlyeh-wasm";

import { startPage } from "../../page/files/app.js";
import { showTrouble } from "../../page/files/views/banners.js";
import { openSerial, stopSerial } from "./serial.js";
import { openStorage, saved } from "./storage.js";
import { table } from "./surroundings.js";
import { prepareWorkers } from "./workers.js";

/** @typedef {Awaited<Parameters<typeof startPage>[0]>} Host */

/** @typedef {import("./storage.js").Trouble | "failed"} Keeping Why this tab is not keeping the games. */

const VIEWS = /** @type {const} */ (["game", "live"]);

/** @type {Map<(typeof VIEWS)[number], string>} The host publishes these before the page follows it. */
const newest = new Map();
let keeping = /** @type {Keeping} */ (null);

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";
const hasStopped = () => ["elsewhere", "unsaved-elsewhere", "failed"].includes(keeping ?? "");

/** @param {Keeping} trouble */
function tell(trouble) {
  keeping = trouble;
  if (hasStopped()) stopSerial();
  showTrouble(trouble);
}

/** @param {string} id Of a file that is embedded as gzip in base 64. */
async function unpack(id) {
  const packed = await fetch(`data:;base64,${embedded(id)}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @type {Host["fetch"]} */
async function answer(path, { method = "GET", body, signal } = {}) {
  if (path === "/rlyeh.uf2") return unpack("firmware");
  if (hasStopped() && method !== "GET") return Response.json({ code: "stopped", error: "" }, { status: 409 });
  const [bytes, wasSaved] = await Promise.all([new Response(body).arrayBuffer(), saved()]);
  const reply = await request(method, path, new Uint8Array(bytes));
  if (!(await saved()) && wasSaved && method !== "GET" && reply.status < 400)
    return Response.json({ code: "unsaved", error: "the browser could not store that" }, { status: 507 });
  signal?.throwIfAborted();
  return new Response(reply.body.slice(), { status: reply.status, headers: JSON.parse(reply.headers) });
}

/** @type {Host["follow"]} */
function follow(hear) {
  for (const name of VIEWS)
    table.addEventListener(name, (event) => hear(name, /** @type {MessageEvent} */ (event).data));
  for (const [name, json] of newest) hear(name, json);
  table.addEventListener("wake", () => hasStopped() || tick());
  tick();
}

/** @param {Event} event */
function askToPersist(event) {
  if (!JSON.parse(/** @type {MessageEvent} */ (event).data).actions.length) return;
  table.removeEventListener("game", askToPersist);
  navigator.storage?.persist();
}

/** @returns {Promise<Host>} */
async function openHost() {
  const opening = openStorage(tell);
  const module = await WebAssembly.compile(await (await unpack("module")).arrayBuffer());
  await load({ module_or_path: module });
  for (const name of VIEWS)
    table.addEventListener(name, (event) => newest.set(name, /** @type {MessageEvent} */ (event).data));
  table.addEventListener("panic", () => tell("failed"));
  prepareWorkers(embedded("worker"), module);
  await opening;
  const usb = openSerial(embedded("downloads"));
  // A phone may end a hidden page without telling it.
  document.addEventListener("visibilitychange", () => hasStopped() || saveClocks());
  // Firefox asks the player, who by then has something to lose.
  table.addEventListener("game", askToPersist);
  // With its first views at hand, the page never shows a board that takes no click.
  tick();
  await saved();
  // For scripts and tests.
  Object.assign(globalThis, { rlyeh: { fetch: answer } });
  return { fetch: answer, follow, hasAddress: false, usb };
}

startPage(openHost());
