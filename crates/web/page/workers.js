// Workers for the module's slow jobs. One is kept ready, so that a computer's clock does not pay for starting it.

import { keepAll } from "./storage.js";
import { texts } from "./texts.js";

/** @typedef {{parts: string[], fail: (why: string) => void}} Running */

/** A job that is done by then gives its own worker back. */
const QUICK_JOB_MS = 150;

/** @type {Map<string, Running>} */
const lanes = new Map();
/** @type {Worker | undefined} */
let idle;
/** @type {() => Worker} */
let hire;

/**
 * @param {string} source Of worker.js and all that it imports.
 * @param {WebAssembly.Module} module
 */
export function prepareWorkers(source, module) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  hire = () => {
    const worker = new Worker(address);
    worker.postMessage(module);
    return worker;
  };
  idle = hire();
}

/**
 * Ends the job in a lane, if there is one.
 * @param {string} lane
 */
export function stop(lane) {
  lanes.get(lane)?.fail("the work was stopped");
}

/**
 * What the job in a lane has told so far, if there is one.
 * @param {string} lane
 */
export function progressOf(lane) {
  return lanes.get(lane)?.parts;
}

/**
 * @param {string | undefined} lane Any other job there is stopped.
 * @param {string} job
 * @param {Uint8Array} input A view of the module's memory.
 * @param {string | undefined} ending The job gets the texts whose keys end so.
 * @returns {Promise<Uint8Array | undefined>} Nothing, if games that it adds cannot be stored. It fails with a text.
 */
export function work(lane, job, input, ending) {
  if (lane) stop(lane);
  const worker = idle ?? hire();
  // A job in a lane may be stopped at any moment, and the one that replaces it must not wait for a worker to start.
  idle = undefined;
  if (lane) setTimeout(() => (idle ??= hire()), QUICK_JOB_MS);
  const copy = ending === undefined ? [] : [...texts].filter(([key]) => key.endsWith(ending));
  worker.postMessage({ job, input: input.slice(), texts: copy });
  return new Promise((resolve, reject) => {
    /** @param {string} why */
    const fail = (why) => {
      lanes.delete(lane ?? "");
      worker.onmessage = null;
      worker.terminate();
      reject(why);
    };
    /** @type {Running} */
    const running = { parts: [], fail };
    if (lane) lanes.set(lane, running);
    worker.onerror = ({ message }) => fail(message);
    worker.onmessage = ({ data }) => {
      if (Array.isArray(data)) return void running.parts.push(...data);
      if (typeof data === "string") return fail(data);
      lanes.delete(lane ?? "");
      idle?.terminate();
      idle = worker;
      const { made, added } = /** @type {{made: Uint8Array, added: [string, string][]}} */ (data);
      const addsGames = added.some(([key]) => key.startsWith("journal/"));
      const isKept = keepAll(added);
      resolve(addsGames ? isKept.then((isKept) => (isKept ? made : undefined)) : made);
    };
  });
}
