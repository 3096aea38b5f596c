// What a trial or a bring-up has found and measured.

import { h } from "../lib/dom.js";
import { t } from "../text/index.js";

/**
 * @typedef {{board: string, number: number}} Header
 * @typedef {{kind: string, board: string, reference: string} | {wires: number, from: Header, to: Header, pin: number | null}} Part
 * @typedef {{cause: string, sites: string[], suspects: Part[]}} Finding
 * @typedef {{bounce_ms: number, dropouts: number}} Measure
 * @typedef {{verdict: string | null, reach_mm: Record<string, number | null>}} Trial
 * @typedef {{trial: Trial | null, findings: Finding[], switches: Record<string, Measure>, gaps: number, traces: object[]}} Results
 */

/** @type {(reference: string, board: string) => string} */
const onBoard = (reference, board) =>
  board === "controller" ? t("part.on-controller", { reference }) : t("part.on-tile", { reference, tile: board });

/** @param {Part} part */
function partName(part) {
  if ("kind" in part) return `${t(`part.${part.kind}`)} ${onBoard(part.reference, part.board)}`;
  const [from, to] = [part.from, part.to].map(({ board, number }) => onBoard(`J${number}`, board));
  const cable = t("part.cable", { wires: part.wires, from, to });
  return part.pin ? t("part.wire", { pin: part.pin, cable }) : cable;
}

/** @param {Finding} finding */
const callout = ({ cause, sites, suspects }) =>
  h(
    "div",
    { class: "callout" },
    h("p", {}, t(`cause.${cause}`, { sites: sites.join(", ") })),
    suspects.length > 0 && h("p", {}, t("bring.parts"), " ", h("b", {}, suspects.map(partName).join("; "))),
  );

/**
 * @param {Trial} trial
 * @param {Record<string, Measure>} switches
 */
function reedTable({ reach_mm: reach }, switches) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  const heads = ["reed", "reach", "bounce", "dropouts"].map((name) => t(`trial.${name}`));
  const rows = Object.entries(switches).map(([site, { bounce_ms: bounce, dropouts }]) =>
    row("td", [site, `${reach[site] ?? 0} mm`, `${bounce} ms`, String(dropouts)]),
  );
  return h("table", { class: "reeds" }, row("th", heads), rows);
}

/** @param {Measure[]} measures */
function summary(measures) {
  const figures = {
    count: measures.length,
    bounce: Math.max(...measures.map((measure) => measure.bounce_ms)),
    dropouts: measures.reduce((sum, measure) => sum + measure.dropouts, 0),
  };
  return h("p", {}, t("bring.figures", figures));
}

/** @param {object[]} traces */
function tracesLink(traces) {
  const lines = traces.map((trace) => `${JSON.stringify(trace)}\n`).join("");
  const href = `data:application/jsonl,${encodeURIComponent(lines)}`;
  return h("a", { href, download: "rlyeh-trial.jsonl" }, t("trial.save"));
}

/**
 * @param {Results} results
 * @param {boolean} isOver
 * @param {string} path Where the report is.
 */
export function findingsOf({ trial, findings, switches, gaps, traces }, isOver, path) {
  const measures = Object.values(switches);
  return [
    trial?.verdict && h("h3", { class: trial.verdict === "go" ? "good" : "" }, t(`trial.${trial.verdict}`)),
    ...findings.map(callout),
    !trial && isOver && findings.length === 0 && h("p", { class: "good" }, t("bring.sound")),
    measures.length > 0 && (trial ? isOver && reedTable(trial, switches) : summary(measures)),
    gaps > 0 && h("p", { class: "callout" }, t("bring.gaps")),
    h("a", { href: path, download: "rlyeh-bring-up.json" }, t("bring.save")),
    traces.length > 0 && tracesLink(traces),
  ];
}
