// Fetches the engine's view of a game, part by part.

import { get } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";

/** @import { Analysis, Review, Verdict } from "../lib/types.js" */

const POLL_MS = 200;

/** It outlives the redrawing of a review, for as long as the game's actions stay the same. */
export class GameAnalysis extends EventTarget {
  /** @type {"asking" | "offered" | "running" | "done"} */
  state = "asking";
  /** Whether the host lets this game be studied with the engine. */
  hasEngine = false;
  /** @type {Verdict[]} */
  assessments = [];
  /** @type {Analysis["moments"]} */
  moments = [];
  seen = "";
  #route = "";
  #count = 0;
  #stopped = new AbortController();

  /** @param {Review} game */
  constructor(game) {
    super();
    [this.seen, this.#route, this.#count] = [game.seen, `/api/games/${game.id}/analysis`, game.moves.length];
  }

  stop() {
    this.#stopped.abort();
  }

  /** Starts by itself, unless the game is still being played. */
  check() {
    return attempt(async () => {
      const { kept, engine } = await get(`${this.#route}/progress`, this.#stopped.signal);
      this.hasEngine = engine;
      if (this.state !== "asking") this.#enter(this.state);
      else if (this.#count && (kept || engine)) this.start();
      else this.#enter("offered");
    });
  }

  async start() {
    this.assessments = [];
    this.#enter("running");
    this.#poll();
    const isDone = await attempt(async () => {
      /** @type {Analysis} */
      const { assessments, moments } = await get(this.#route, this.#stopped.signal);
      // The game on the board may have gone on since the review was opened.
      this.assessments = assessments.slice(0, this.#count);
      this.moments = moments.filter(({ index }) => index < this.#count);
    });
    this.#enter(isDone ? "done" : "offered");
  }

  async #poll() {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const from = this.assessments.length;
    const isWanted = () => this.state === "running" && from === this.assessments.length;
    if (!isWanted()) return;
    const progress = await get(`${this.#route}/progress?from=${from}`, this.#stopped.signal).catch(() => null);
    if (!isWanted()) return;
    this.assessments = [...this.assessments, ...(progress?.assessments ?? [])].slice(0, this.#count);
    if (this.assessments.length > from) this.#enter("running");
    this.#poll();
  }

  /** @param {GameAnalysis["state"]} state */
  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}
