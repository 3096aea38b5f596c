// The stored games: search, resume, import, delete, restore and purge.

import { get, post, remove } from "../lib/api.js";
import { emblem, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { button, fileButton, fill, h, region } from "../lib/dom.js";
import { followStored } from "../lib/follow.js";
import { can } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { byDate, facts, matches } from "../library/search.js";
import { damageNote, offerDownloads } from "../play/downloads.js";
import { t } from "../text/index.js";

/** @import { Summary } from "../lib/types.js" */

const PAGE_SIZE = 40;
/** So many ids fit the body of one request. */
const PURGED_AT_ONCE = 500;

/** Coming back from a game finds the list as it was left. */
const left = { query: "", limit: PAGE_SIZE, scroll: 0 };

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export async function libraryView(root, closed) {
  let shelf = { current: "", games: /** @type {Summary[]} */ ([]) };
  let [limit, lastDeleted, showsDeleted] = [left.limit, "", false];
  let importWarning = "";
  const search = h("input", {
    type: "search",
    placeholder: t("library.search"),
    "aria-label": t("library.search"),
    value: left.query,
    oninput: draw,
  });
  const deleted = h("input", { type: "checkbox", onchange: () => attempt(load) });
  const [list, count] = [h("div", { class: "stack" }), h("p", { class: "quiet", role: "status" })];
  const drawList = region(list);

  async function load() {
    const wantsDeleted = deleted.checked;
    const loaded = await get(wantsDeleted ? "/api/games?deleted" : "/api/games", closed);
    if (wantsDeleted !== deleted.checked) return;
    shelf = loaded;
    // Deleted games are all listed, so that they can be purged.
    shelf.games = shelf.games.filter(({ actions, problem }) => actions || problem || wantsDeleted).sort(byDate);
    showsDeleted = wantsDeleted;
    draw();
  }

  /** @type {(work: () => Promise<unknown>) => Promise<boolean>} */
  const change = (work) => attempt(() => work().then(load));
  /** @type {(id: string) => unknown} */
  const restore = (id) => change(() => post(`/api/games/${id}/restore`).then(() => (lastDeleted = "")));
  /** @param {File} file */
  const importFile = (file) =>
    change(async () => {
      const { ids, warning } = await post("/api/games/import", file);
      importWarning = warning ?? "";
      toast(t("library.imported", { count: ids.length }));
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
    const found = shelf.games.filter((game) => matches(game, search.value));
    fill(count, found.length ? t("library.count", { count: found.length }) : t("library.none"));
    const showMore = () => {
      limit += PAGE_SIZE;
      draw();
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
      h("ul", { class: "stack" }, found.slice(0, limit).map(row)),
      showsDeleted &&
        found.length > 1 &&
        button(t("library.purge.all", { count: found.length }), () => purge(found.map(({ id }) => id))),
      found.length > limit && button(t("library.more"), showMore),
    ]);
  }

  const tools = h(
    "div",
    { class: "row" },
    search,
    fileButton(t("library.import"), {}, importFile),
    h("label", { class: "check" }, deleted, t("library.bin")),
  );
  const where = !can("data-folder") && h("p", { class: "quiet" }, t("keeping.where"));
  fill(root, h("div", { class: "page" }, h("h1", {}, t("nav.library")), where, tools, count, list));
  await followStored(load, closed);
  scrollTo(0, left.scroll);
  closed.addEventListener("abort", () => Object.assign(left, { query: search.value, limit, scroll: scrollY }));
}
