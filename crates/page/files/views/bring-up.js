// The guided bring-up: one step at a time, and what they have found.

import { SIDE, siteAt } from "../board/geometry.js";
import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { button, fill, h, region } from "../lib/dom.js";
import { followLive } from "../lib/follow.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { workSwitch } from "./switches.js";

/**
 * @typedef {{number: number, of: number, task: string, tile: string | null} & Record<"stand" | "path" | "seen", string[]>} Step
 * @typedef {{cause: string, sites: string[], parts: string[]}} Finding
 * @typedef {{bounce_ms: number, dropouts: number}} Measure
 * @typedef {{step: Step | null, findings: Finding[], switches: Record<string, Measure>, gaps: number}} Report
 * @typedef {(path: string, body: object) => Promise<boolean>} Send
 */

const PATH = "/api/board/bring-up";
const TILES = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];
const TILE_SIDE = 5;
const SITES = Array.from({ length: SIDE * SIDE }, (_, index) => siteAt(index % SIDE, Math.floor(index / SIDE), 0));

/** @param {string} tile */
function sitesOf(tile) {
  /** @type {(line: number) => number} */
  const band = (line) => Math.floor(line / TILE_SIDE);
  return SITES.filter((_, index) => TILES[band(index / SIDE) * 3 + band(index % SIDE)] === tile);
}

/**
 * @param {string} label
 * @param {import("../lib/dom.js").Attributes} attributes
 */
const tick = (label, attributes) => h("label", {}, h("input", { type: "checkbox", ...attributes }), label);

/**
 * @param {(data: FormData) => unknown} submit
 * @param {...import("../lib/dom.js").Child} children
 */
function form(submit, ...children) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
  };
  return h("form", { class: "stack bring-up", onsubmit }, ...children);
}

/** @param {Send} send */
function startForm(send) {
  const tiles = TILES.map((tile) => tick(tile, { name: "tiles", value: tile, checked: tile === "SW" }));
  return form(
    (data) => send(PATH, { tiles: data.getAll("tiles") }),
    h("p", {}, t("bring.help")),
    h("div", { class: "tiles" }, tiles),
    h("button", { class: "primary", "data-key": "bring" }, t("bring.start")),
  );
}

/** @param {{target: HTMLElement}} event */
function markAll({ target }) {
  target.parentElement?.querySelectorAll("input").forEach((box) => (box.checked = true));
}

/** @param {Step} step */
function darkChoice({ path }) {
  const fitted = TILES.filter((tile) => path.includes(sitesOf(tile)[0]));
  /** @param {string} tile */
  const choice = (tile) => {
    const sites = sitesOf(tile).map((site) => tick(site, { name: "dark", value: site }));
    const grid = h("div", { class: "tile" }, sites);
    const summary = h("summary", {}, t("bring.dark", { tile }));
    return h(
      "details",
      { open: fitted.length === 1 },
      summary,
      grid,
      h("button", { type: "button", onclick: markAll }, t("bring.all-dark")),
    );
  };
  return [...fitted.map(choice), ...["flicker", "reddish"].map((name) => tick(t(`bring.${name}`), { name }))];
}

/** @param {Step} step */
function tileMap({ tile, stand, path, seen }) {
  /** @param {string} site */
  const cell = (site) => {
    const state = store.live?.board?.closed.includes(site) ? "closed" : seen.includes(site) ? "seen" : "open";
    const mark = stand.includes(site) ? "●" : String(path.indexOf(site) + 1 || "");
    const attributes = { class: state, "data-visit": site, ...workSwitch(site) };
    return h(attributes.onclick ? "button" : "span", attributes, h("b", {}, mark), site);
  };
  return tile && h("div", { class: "tile" }, sitesOf(tile).map(cell));
}

/**
 * @param {Step} step
 * @param {Send} send
 */
function stepForm(step, send) {
  const { number, of, task, tile } = step;
  /** @type {(body: object) => unknown} */
  const answer = (body) => send(`${PATH}/step`, { step: number, ...body });
  return form(
    (data) => answer({ dark: data.getAll("dark"), flicker: data.has("flicker"), reddish: data.has("reddish") }),
    h("h3", {}, t("bring.step", { number, of })),
    h("p", {}, t(`bring.${task}`, { tile: tile ?? "" })),
    task === "lights" ? darkChoice(step) : tileMap(step),
    h("button", { class: "primary", "data-key": "bring" }, t("bring.next")),
    tile && button(t("bring.repeat"), () => answer({ repeat: true })),
    button(t("bring.stop"), () => send("/api/board/self-test", { on: false })),
  );
}

/** @param {Report} report */
function findingsOf({ step, findings, switches, gaps }) {
  const measures = Object.values(switches);
  const figures = {
    count: measures.length,
    bounce: Math.max(...measures.map((measure) => measure.bounce_ms)),
    dropouts: measures.reduce((sum, measure) => sum + measure.dropouts, 0),
  };
  /** @type {(finding: Finding) => HTMLElement} */
  const item = ({ cause, sites, parts }) =>
    h(
      "div",
      { class: "callout" },
      h("p", {}, t(`cause.${cause}`, { sites: sites.join(", ") })),
      parts.length > 0 && h("p", {}, t("bring.parts"), " ", h("b", { lang: "en" }, parts.join("; "))),
    );
  return [
    ...findings.map(item),
    !step && findings.length === 0 && h("p", { class: "good" }, t("bring.sound")),
    measures.length > 0 && h("p", {}, t("bring.figures", figures)),
    gaps > 0 && h("p", { class: "callout" }, t("bring.gaps")),
    h("a", { href: PATH, download: "rlyeh-bring-up.json" }, t("bring.save")),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export function showBringUp(root, closed) {
  const [controls, findings] = Array.from({ length: 2 }, () => h("div", { class: "stack" }));
  const [drawControls, drawFindings] = [controls, findings].map(region);
  let asked = 0;
  const refresh = async () => {
    const mine = ++asked;
    /** @type {Report | null | undefined} */
    const report = await get(PATH, closed).catch(() => undefined);
    if (mine !== asked || report === undefined) return;
    const step = report?.step;
    drawControls(step ? stepForm(step, send) : startForm(send));
    drawFindings(report && findingsOf(report));
  };
  /** @type {Send} */
  const send = (path, body) => attempt(() => post(path, body)).finally(refresh);
  fill(root, controls, findings);
  followLive(refresh, closed);
}
