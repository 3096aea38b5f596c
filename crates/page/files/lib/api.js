// Requests to the table.

import { host } from "./host.js";

export class Fault extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {import("./types.js").Message} [why]
   */
  constructor(code, message, why) {
    super(message);
    this.why = why;
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function isFault(error, code) {
  return error instanceof Fault && error.code === code;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>} One that has arrived whole, and is no refusal.
 */
export async function send(path, options) {
  let response, body;
  try {
    response = await host.fetch(path, options);
    body = await response.arrayBuffer();
  } catch {
    throw new Fault(options?.signal?.aborted ? "cancelled" : "offline", "");
  }
  if (response.ok) return new Response(body, { headers: response.headers });
  const text = new TextDecoder().decode(body);
  const { code, error, ...why } = text.startsWith("{")
    ? JSON.parse(text)
    : { code: "unknown", error: response.statusText };
  throw new Fault(code, error, why.reason && why);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function fetchText(path, options) {
  return (await send(path, options)).text();
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, signal) {
  return JSON.parse(await fetchText(path, { signal }));
}

/**
 * @param {string} path
 * @param {object} [body] A file goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function post(path, body = {}, signal) {
  return JSON.parse(
    await fetchText(path, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal }),
  );
}

/** @param {string} path */
export async function remove(path) {
  await fetchText(path, { method: "DELETE" });
}
