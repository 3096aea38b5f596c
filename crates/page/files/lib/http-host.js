// A host at the other end of HTTP. It is followed by one whole request for each change, since tunnels and proxies may
// hold a stream back.

import { Lookout } from "./lookout.js";

/** @import { Host, Listener } from "./host.js" */

/** The daemon answers within 5 s, so this much silence is a dead connection. */
const SILENCE_MS = 12_000;
/** A long game's view may then take a while on a slow line. */
const BODY_MS = 60_000;
const RETRY_MS = 1000;
/** Keeps a busy board's changes well inside the limit on requests. */
const BREATH_MS = 40;
const TOO_MANY_REQUESTS = 429;

/**
 * @param {number} millis
 * @param {AbortSignal} [cutShort]
 */
function sleep(millis, cutShort) {
  return new Promise((resolve) => {
    setTimeout(resolve, cutShort?.aborted ? 0 : millis);
    cutShort?.addEventListener("abort", resolve);
  });
}

/**
 * @param {Host["fetch"]} send
 * @param {string} query
 * @param {AbortSignal} [cutShort]
 * @returns {Promise<{after: string, game?: object, live?: object} | number>} The changes, or a refusal's status.
 */
async function askForChanges(send, query, cutShort) {
  const request = new AbortController();
  const giveUp = () => request.abort();
  let timer = setTimeout(giveUp, SILENCE_MS);
  cutShort?.addEventListener("abort", giveUp);
  try {
    const response = await send(`/api/changes?${query}`, { signal: request.signal });
    cutShort?.removeEventListener("abort", giveUp);
    clearTimeout(timer);
    timer = setTimeout(giveUp, BODY_MS);
    return response.ok ? await response.json() : response.status;
  } catch {
    return 0;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Host["fetch"]} send
 * @param {Listener} hear
 */
async function follow(send, hear) {
  let [after, isLost, interruption] = ["", false, new AbortController()];
  const lookout = new Lookout(() => interruption.abort());
  for (;;) {
    const mustLook = interruption.signal.aborted || isLost || !after;
    if (!mustLook && lookout.restMs()) await sleep(lookout.restMs(), interruption.signal);
    const waits = !mustLook && !interruption.signal.aborted && !lookout.restMs();
    const [{ signal }, breath] = [(interruption = new AbortController()), sleep(BREATH_MS)];
    lookout.call();
    const changes = await askForChanges(send, `after=${after}${waits ? "&wait" : ""}`, waits ? signal : undefined);
    if (typeof changes === "object") {
      [after, isLost] = [changes.after, false];
      if (changes.game) hear("game", JSON.stringify(changes.game));
      if (changes.live) hear("live", JSON.stringify(changes.live));
      if (!changes.game && !changes.live) hear("beat", "");
    } else if (!(waits && signal.aborted)) {
      isLost = true;
      if (changes !== TOO_MANY_REQUESTS) hear("lost", "");
      await sleep(RETRY_MS);
    }
    await breath;
  }
}

/**
 * @param {string} [token] A seat's.
 * @returns {Host}
 */
export function httpHost(token) {
  /** @type {Host["fetch"]} */
  const send = (path, options) =>
    fetch(path, token ? { ...options, headers: { authorization: `Bearer ${token}` } } : options);
  return { fetch: send, follow: (hear) => follow(send, hear), hasAddress: true };
}
