// Keeps the hosted page for when there is no network. A browser installs this anew whenever its text changes.

/** @type {Record<string, string>} Each file's digest, by its name. */
const FILES = JSON.parse("{{files}}");
const worker = /** @type {any} */ (self);
/** Other projects' pages may share the host. */
const OURS = `rlyeh ${worker.registration.scope} `;
const CACHE = OURS + Object.values(FILES).join(" ");

/** With the digests, a host that is only half updated fails this, and the old page stays until it is whole. */
async function fill() {
  const requests = Object.entries(FILES).map(([name, integrity]) => new Request(name, { cache: "reload", integrity }));
  await (await caches.open(CACHE)).addAll(requests);
  // The page is one file, so one that is open needs nothing more of its own version.
  await worker.skipWaiting();
}

async function dropOlder() {
  for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fill());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlder());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
