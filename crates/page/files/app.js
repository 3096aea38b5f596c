// Starts the page, and shows the view that the address names.

import { fetchText, get, isFault } from "./lib/api.js";
import { attempt } from "./lib/attempt.js";
import { button, fill, h, ignoreDoubleClicks, region } from "./lib/dom.js";
import { header } from "./lib/header.js";
import { useHost } from "./lib/host.js";
import { prepareInstalling } from "./lib/install.js";
import { followLinks } from "./lib/links.js";
import { recall } from "./lib/preferences.js";
import { connect, store } from "./lib/store.js";
import { doChores } from "./play/chores.js";
import { wakeAudioOnInput } from "./play/sounds.js";
import { explain, technical } from "./text/faults.js";
import { language, t } from "./text/index.js";
import { showBanners } from "./views/banners.js";
import { editorView } from "./views/editor.js";
import { hardwareView } from "./views/hardware.js";
import { learnView } from "./views/learn.js";
import { libraryView } from "./views/library.js";
import { lightsView } from "./views/lights.js";
import { newGameView } from "./views/new-game.js";
import { paperView } from "./views/paper.js";
import { playView } from "./views/play.js";
import { reviewView } from "./views/review.js";
import { rulesView } from "./views/rules.js";
import { tableView } from "./views/table.js";

/** @import { Host } from "./lib/host.js" */

const RETRY_MS = 1000;
/** @type {Map<string, import("./lib/types.js").View>} */
const VIEWS = new Map(
  Object.entries({
    play: playView,
    table: tableView,
    new: newGameView,
    paper: paperView,
    library: libraryView,
    learn: learnView,
    rules: rulesView,
    lights: lightsView,
    board: hardwareView,
    review: reviewView,
    edit: editorView,
  }),
);
const TABS = [...VIEWS.keys()].filter((name) => !["review", "edit", "learn"].includes(name));

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const drawHeader = region(element("top"));
let open = new AbortController();

function show() {
  const [, wanted, argument = ""] = location.hash.split("/");
  const [name, root] = [VIEWS.has(wanted) ? wanted : "play", element("view")];
  open.abort();
  const { signal } = (open = new AbortController());
  document.documentElement.lang = language();
  document.title = `${t(`nav.${name}`)} · rlyeh`;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  drawHeader(header(Object.fromEntries(TABS.map((tab) => [tab, tab === "play" ? "#/" : `#/${tab}`])), name, show));
  fill(root);
  attempt(async () => {
    try {
      await VIEWS.get(name)?.(root, signal, argument);
    } catch (error) {
      if (signal.aborted) return;
      fill(
        root,
        h(
          "div",
          { class: "page" },
          h("h1", {}, t(`nav.${name}`)),
          h("p", { class: "callout" }, explain(error)),
          button(t("retry"), show),
        ),
      );
      if (isFault(error, "unpaired")) throw error;
    }
  });
}

async function start() {
  try {
    [store.layout, element("sprite").innerHTML] = await Promise.all([get("/api/layout"), fetchText("/pieces.svg")]);
  } catch (error) {
    // Only the guests' port refuses these, to whoever comes with no link.
    if (isFault(error, "unpaired")) return location.replace("#/seat/");
    fill(element("view"), h("p", { class: "callout" }, t("offline")));
    setTimeout(start, RETRY_MS);
    return;
  }
  if (!location.hash && recall("opening")) history.replaceState(null, "", recall("opening"));
  addEventListener("hashchange", () => {
    show();
    element("view").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  ignoreDoubleClicks();
  wakeAudioOnInput();
  connect();
  doChores();
  show();
}

/** @param {Host | Promise<Host>} opening */
export async function startPage(opening) {
  prepareInstalling();
  showBanners(element("banners"));
  try {
    const host = await opening;
    useHost(host);
    if (!host.hasAddress) followLinks();
  } catch (error) {
    return element("view").append(`${t("keeping.unsupported")} `, technical(String(error)));
  }
  await start();
}
