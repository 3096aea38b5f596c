// The trial and the guided bring-up, one step at a time.

import { SIDE, siteAt } from "../board/geometry.js";
import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { button, fill, h, region } from "../lib/dom.js";
import { followLive } from "../lib/follow.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { findingsOf } from "./bring-up-findings.js";
import { workSwitch } from "./switches.js";

/**
 * @typedef {{number: number, of: number, task: string, tile: string | null, mark: number | null, manner: string | null}} Asked
 * @typedef {Asked & Record<"stand" | "path" | "seen", string[]> & {unmet: string[] | null}} Step
 * @typedef {import("./bring-up-findings.js").Results & {step: Step | null}} Report
 * @typedef {(path: string, body: object) => Promise<boolean>} Send
 */

const PATH = "/api/board/bring-up";
const TILES = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];
const TILE_SIDE = 5;
/** The squares of the trial's sheet, from the north-west. */
const SHEET = [8, 7, 6].flatMap((rank) => [..."abcd"].map((file) => file + rank));
/** What only the maker can tell, by the task that asks. */
const SIGNS = { lights: ["flicker", "reddish"], "rig-lights": ["flicker"], buzzer: ["silent", "clicks"] };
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
function startForms(send) {
  const tiles = TILES.map((tile) => tick(tile, { name: "tiles", value: tile, checked: tile === "SW" }));
  return [
    form(
      () => send(PATH, { trial: true }),
      h("p", {}, t("trial.help")),
      h("button", { "data-key": "trial" }, t("trial.start")),
    ),
    form(
      (data) => send(PATH, { tiles: data.getAll("tiles"), buzzer: data.has("buzzer") }),
      h("p", {}, t("bring.help")),
      h("div", { class: "tiles" }, tiles),
      tick(t("bring.has-buzzer"), { name: "buzzer" }),
      h("button", { class: "primary", "data-key": "bring" }, t("bring.start")),
    ),
  ];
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
  return fitted.map(choice);
}

/**
 * @param {Step} step
 * @param {string[]} sites
 */
function siteMap({ stand, path, seen }, sites) {
  /** @param {string} site */
  const cell = (site) => {
    const state = store.live?.board?.closed.includes(site) ? "closed" : seen.includes(site) ? "seen" : "open";
    const places = path.flatMap((visited, place) => (visited === site ? [place + 1] : []));
    const mark = stand.includes(site) ? "●" : places.join(", ");
    const attributes = { class: state, "data-visit": site, ...workSwitch(site) };
    return h(attributes.onclick ? "button" : "span", attributes, h("b", {}, mark), site);
  };
  return h("div", { class: sites === SHEET ? "tile sheet" : "tile" }, sites.map(cell));
}

/**
 * @param {Step} step
 * @param {boolean} isTrial
 */
function controlsOf(step, isTrial) {
  const { task, tile, path } = step;
  if (task === "lights") return darkChoice(step);
  if (task === "rig-lights") return path.map((site) => tick(t("trial.dark", { site }), { name: "dark", value: site }));
  return tile ? siteMap(step, sitesOf(tile)) : isTrial && task !== "clear" && siteMap(step, SHEET);
}

/** @param {Step} step */
function instructionOf({ task, tile, mark, manner, stand, path }) {
  const moves = { first: path.slice(0, 2).join(" → "), second: path.slice(2).join(" → ") };
  const asked = t(`bring.${task}`, {
    tile: tile ?? "",
    mark: mark ?? 0,
    sites: stand.join(", "),
    site: path[0],
    ...moves,
  });
  return manner ? `${asked} ${t(`manner.${manner}`)}` : asked;
}

/** @param {Step} step */
function reminderOf({ task, unmet }) {
  if (!unmet) return null;
  const key = unmet.length === 0 ? "lost" : task;
  return h("p", { class: "callout", role: "alert" }, t(`again.${key}`, { sites: unmet.join(", ") }));
}

/**
 * @param {Step} step
 * @param {boolean} isTrial
 * @param {Send} send
 */
function stepForm(step, isTrial, send) {
  const { number, of, task } = step;
  const signs = Object.entries(SIGNS).find(([asking]) => asking === task)?.[1] ?? [];
  /** @type {(body: object) => unknown} */
  const answer = (body) => send(`${PATH}/step`, { step: number, ...body });
  return form(
    (data) => answer({ dark: data.getAll("dark"), ...Object.fromEntries(signs.map((name) => [name, data.has(name)])) }),
    h("h3", {}, t("bring.step", { number, of })),
    reminderOf(step),
    h("p", {}, instructionOf(step)),
    controlsOf(step, isTrial),
    signs.map((name) => tick(t(`bring.${name}`), { name })),
    h("button", { class: "primary", "data-key": "bring" }, t("bring.next")),
    !["clear", "lights", "rig-lights", "set-up"].includes(task) &&
      button(t("bring.repeat"), () => answer({ repeat: true })),
    button(t("bring.stop"), () => send("/api/board/self-test", { on: false })),
  );
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export function showBringUp(root, closed) {
  const [outcome, controls, findings] = Array.from({ length: 3 }, () => h("div", { class: "stack" }));
  const [drawOutcome, drawControls, drawFindings] = [outcome, controls, findings].map(region);
  let asked = 0;
  const refresh = async () => {
    const mine = ++asked;
    /** @type {Report | null | undefined} */
    const report = await get(PATH, closed).catch(() => undefined);
    if (mine !== asked || report === undefined) return;
    const isUnheard = ["searching", "greeting"].includes(store.live?.link.state ?? "");
    const found = report && findingsOf(report, !report.step, PATH);
    drawOutcome([isUnheard && h("p", { class: "callout" }, t("cause.no-usb")), !report?.step && found]);
    drawControls(report?.step ? stepForm(report.step, Boolean(report.trial), send) : startForms(send));
    drawFindings(report?.step && found);
  };
  /** @type {Send} */
  const send = (path, body) => attempt(() => post(path, body)).finally(refresh);
  fill(root, outcome, controls, findings);
  followLive(refresh, closed);
}
