// The stored games: search, resume, import, delete, restore and purge.

import { get, post, remove } from "../lib/api.js";
import { emblem, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { button, fileButton, fill, h, region } from "../lib/dom.js";
import { followStored } from "../lib/follow.js";
import { toast } from "../lib/toast.js";
import { backupLink, importGames, whereKept } from "../library/backup.js";
import { facts, searchForm } from "../library/search.js";
import { damageNote, offerDownloads } from "../play/downloads.js";
import { t } from "../text/index.js";

/** @import { Summary } from "../lib/types.js" */

const PAGE_SIZE = 40;
/** So many ids fit the body of one request. */
const PURGED_AT_ONCE = 500;

/** Coming back from a game finds the list as it was left. */
const left = { query: /** @type {Record<string, string>} */ ({}), limit: PAGE_SIZE, scroll: 0 };

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export async function libraryView(root, closed) {
  let shelf = { current: "", total: 0, games: /** @type {Summary[]} */ ([]) };
  let [limit, lastDeleted, showsDeleted] = [left.limit, "", false];
  let importWarning = "";
  let [asked, searching] = [0, /** @type {Promise<unknown>} */ (Promise.resolve())];
  const search = searchForm(left.query, () => attempt(load));
  const deleted = h("input", { type: "checkbox", onchange: () => attempt(load) });
  const [list, count] = [h("div", { class: "stack" }), h("p", { class: "quiet", role: "status" })];
  const drawList = region(list);

  /** @type {(more: Record<string, string>) => Promise<typeof shelf>} */
  const find = (more) =>
    get(`/api/games?${new URLSearchParams({ ...search.read(), ...more })}${deleted.checked ? "&deleted" : ""}`, closed);

  async function load() {
    const [mine, wantsDeleted] = [++asked, deleted.checked];
    // Of several letters typed while the host searches, only the last is searched for next.
    await searching;
    if (mine !== asked) return;
    const finding = find({ limit: `${limit}` });
    searching = finding.catch(() => {});
    [shelf, showsDeleted] = [await finding, wantsDeleted];
    draw();
  }

  /** @type {(work: () => Promise<unknown>) => Promise<boolean>} */
  const change = (work) => attempt(() => work().then(load));
  /** @type {(id: string) => unknown} */
  const restore = (id) => change(() => post(`/api/games/${id}/restore`).then(() => (lastDeleted = "")));
  /** @param {File} file */
  const importFile = (file) =>
    change(async () => {
      const { count, warning } = await importGames(file);
      importWarning = warning;
      toast(t("library.imported", { count }));
    });
  /** @param {string[]} ids */
  async function purge(ids) {
    if (!(await confirm(t("library.purge"), t("library.purge.help", { count: ids.length })))) return;
    lastDeleted = "";
    await change(async () => {
      for (let done = 0; done < ids.length; done += PURGED_AT_ONCE)
        await post("/api/games/purge", { ids: ids.slice(done, done + PURGED_AT_ONCE) });
    });
  }

  /** @param {Summary} game */
  function buttonsFor({ id, over }) {
    /** @type {(key: string, act: () => unknown) => HTMLElement} */
    const does = (key, act) => button(t(key), act, { "data-key": key + id, "aria-describedby": `game-${id}` });
    if (showsDeleted) return [does("library.restore", () => restore(id)), does("library.purge", () => purge([id]))];
    const resume = async () =>
      (id === shelf.current || (await attempt(() => post(`/api/games/${id}/resume`)))) && (location.hash = "#/");
    return [
      h("a", { class: "button", href: `#/review/${id}`, "aria-describedby": `game-${id}` }, t("review.open")),
      !over && does("action.resume", resume),
      does("action.download", () => offerDownloads(id)),
      id !== shelf.current &&
        does("library.delete", () => change(() => remove(`/api/games/${id}`).then(() => (lastDeleted = id)))),
    ];
  }

  /** @param {Summary} game */
  function row(game) {
    const players = [...game.armies].map((army) =>
      h("span", { class: "name" }, emblem(army), playerName(game.players, army)),
    );
    const about = h(
      "div",
      { id: `game-${game.id}` },
      h(
        "div",
        { class: "players" },
        players,
        game.id === shelf.current && h("span", { class: "tag" }, t("library.current")),
      ),
      h("small", {}, facts(game)),
      game.problem && damageNote(game.problem),
    );
    return h("li", { class: "card game" }, about, h("div", { class: "row" }, buttonsFor(game)));
  }

  function draw() {
    const { games, total } = shelf;
    fill(count, total ? t("library.count", { count: total }) : t("library.none"));
    const purgeAll = () => attempt(async () => purge((await find({})).games.map(({ id }) => id)));
    const showMore = () => {
      limit += PAGE_SIZE;
      return attempt(load);
    };
    drawList([
      importWarning && damageNote(importWarning),
      lastDeleted &&
        h(
          "p",
          { class: "callout row" },
          t("library.deleted"),
          button(t("action.undo"), () => restore(lastDeleted)),
        ),
      h("ul", { class: "stack" }, games.map(row)),
      showsDeleted && total > 1 && button(t("library.purge.all", { count: total }), purgeAll),
      total > limit && button(t("library.more"), showMore),
    ]);
  }

  const tools = h(
    "div",
    { class: "row" },
    search.words,
    fileButton(t("library.import"), {}, importFile),
    backupLink(),
    h("label", { class: "check" }, deleted, t("library.bin")),
  );
  const where = whereKept(closed);
  fill(root, h("div", { class: "page" }, h("h1", {}, t("nav.library")), where, tools, search.filters, count, list));
  await followStored(load, closed);
  scrollTo(0, left.scroll);
  closed.addEventListener("abort", () => Object.assign(left, { query: search.read(), limit, scroll: scrollY }));
}
