// Follows links to routes, such as downloads and cards, for a host that has no address.

import { send } from "./api.js";
import { attempt } from "./attempt.js";
import { h } from "./dom.js";

/** Time enough for a browser to save or show the file. */
const KEEP_MS = 600_000;

/** @param {HTMLAnchorElement} link */
async function follow(link) {
  const response = await send(link.getAttribute("href") ?? "");
  const href = URL.createObjectURL(await response.blob());
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  const [, plain, encoded] =
    response.headers.get("content-disposition")?.match(/filename="(.*)"(?:; filename\*=UTF-8''(.*))?/) ?? [];
  const given = encoded ? decodeURIComponent(encoded) : plain;
  h(
    "a",
    link.hasAttribute("download") ? { href, download: given ?? link.download } : { href, target: "_blank" },
  ).click();
}

export function followLinks() {
  /** @param {MouseEvent} event */
  const intercept = async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']");
    if (!(link instanceof HTMLAnchorElement) || event.button > 1) return;
    event.preventDefault();
    if (link.ariaBusy) return;
    link.ariaBusy = "true";
    await attempt(() => follow(link));
    link.ariaBusy = null;
  };
  addEventListener("click", intercept);
  addEventListener("auxclick", intercept);
}
