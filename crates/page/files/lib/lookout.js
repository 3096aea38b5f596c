// A browser opens six connections to a host, for all its tabs together. So only one tab, the lookout, keeps a request
// waiting for changes, and it wakes the others when its wait ends. The oldest tab in sight has that job.

/** The lookout calls at least every 5 s. A hidden tab asks this often too, which keeps its guest connected. */
const QUIET_MS = 6000;

export class Lookout {
  #channel = new BroadcastChannel("rlyeh.lookout");
  #age = performance.timeOrigin + Math.random();
  /** When an older tab last called. */
  #relievedAt = -Infinity;
  #interrupt;

  /** @param {() => void} interrupt Ends this tab's wait or rest, so that it looks for changes at once. */
  constructor(interrupt) {
    this.#interrupt = interrupt;
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#channel.postMessage({ age: this.#age, isLeaving: true });
      // A phone that wakes has often lost its connection without being told.
      interrupt();
    });
    addEventListener("online", interrupt);
  }

  /** @param {{age: number, isLeaving: boolean}} other */
  #hear({ age, isLeaving }) {
    if (age > this.#age) return void (isLeaving || this.call());
    this.#relievedAt = isLeaving ? -Infinity : performance.now();
    if (!document.hidden) this.#interrupt();
  }

  /** For how many milliseconds this tab should rest before it asks. With none, it is the lookout. */
  restMs() {
    return document.hidden ? QUIET_MS : Math.max(0, this.#relievedAt + QUIET_MS - performance.now());
  }

  /** Wakes the other tabs, if this one is the lookout. */
  call() {
    if (!this.restMs()) this.#channel.postMessage({ age: this.#age, isLeaving: false });
  }
}
