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

/** Has one request for changes out at a time, so that views arrive in their order. */
class Follower {
  #interruption = new AbortController();
  #lookout = new Lookout(() => this.#interruption.abort());
  #after = "";
  #isInTouch = false;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** Resolves once the page has the views as they are now, or cannot get them. */
  async catchUp() {
    if (!this.#isInTouch) return;
    this.#interruption.abort();
    await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
  }

  /**
   * @param {Host["fetch"]} send
   * @param {Listener} hear
   */
  async follow(send, hear) {
    for (;;) {
      const rest = this.#isInTouch && this.#lookout.restMs();
      if (rest) await sleep(rest, this.#interruption.signal);
      const waits = this.#isInTouch && !this.#interruption.signal.aborted && !this.#lookout.restMs();
      const [{ signal }, served] = [(this.#interruption = new AbortController()), this.#waiting.splice(0)];
      const [query, breath] = [`after=${this.#after}${waits ? "&wait" : ""}`, sleep(BREATH_MS)];
      this.#lookout.call();
      const changes = await askForChanges(send, query, waits ? signal : undefined);
      if (typeof changes === "object") {
        [this.#after, this.#isInTouch] = [changes.after, true];
        if (changes.game) hear("game", JSON.stringify(changes.game));
        if (changes.live) hear("live", JSON.stringify(changes.live));
        if (!changes.game && !changes.live) hear("beat", "");
      } else if (!(waits && signal.aborted)) {
        this.#isInTouch = false;
        served.push(...this.#waiting.splice(0));
        if (changes !== TOO_MANY_REQUESTS) hear("lost", "");
      }
      served.forEach((resolve) => resolve());
      if (!this.#waiting.length) await (this.#isInTouch ? breath : sleep(RETRY_MS));
    }
  }
}

/**
 * @param {string} [token] A seat's.
 * @returns {Host}
 */
export function httpHost(token) {
  const follower = new Follower();
  /** @type {Host["fetch"]} */
  const send = async (path, options) => {
    const response = await fetch(path, token ? { ...options, headers: { authorization: `Bearer ${token}` } } : options);
    // Whoever has sent a command finds its effect in the views.
    if (options?.method) await follower.catchUp();
    return response;
  };
  return { fetch: send, follow: (hear) => follower.follow(send, hear), hasAddress: true };
}
