import { ARMIES, emblem } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForGame } from "../lib/commands.js";
import { form } from "../lib/dialog.js";
import { button, field, fill, h, offer } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { store, watch } from "../lib/store.js";
import { study } from "../lib/study.js";
import { diceFields, radioCards, readChoices, seatFields } from "../play/choices.js";
import { clockChoices, readClocks } from "../play/clock-choices.js";
import { SHORT_GAME_ROUNDS, findRule, ruleFields, writeRules } from "../play/house.js";
import { t } from "../text/index.js";

/** @import { ChosenRule, Game, View } from "../lib/types.js" */

/** @type {Record<string, string>} */
const USUAL_SEATS = { 4: "swne", 3: "swn", 2: "sn" };

const [TRUCE, TEAMS] = ["truce", "teams"].map((name) => ({ name, number: null }));

/** What has been typed, which outlives a change of language and a visit to the editor. */
let draft = /** @type {FormData | null} */ (null);
/** The view that it was typed in. */
let draftOf = "";

/**
 * @param {FormData} data
 * @returns {string} The letters of the seats that play, or nothing for a position.
 */
function seatsOf(data) {
  const players = String(data.get("players"));
  return players === "seats" ? data.getAll("seat").join("") : (USUAL_SEATS[players] ?? "");
}

/** @typedef {(game: object, data: FormData) => Promise<string>} Starter Gives where to go, or nothing if it fails. */

/** @type {Starter} */
export async function startOnBoard(game) {
  // With `seen`, a request that arrives twice starts one game.
  return (await attempt(() => store.game && sendForGame(store.game, "/api/games", game))) ? "#/" : "";
}

/**
 * @param {FormData} data
 * @param {ChosenRule[]} rules
 * @param {Starter} starter
 */
async function start(data, rules, starter) {
  const opening = data.has("position") ? { position: String(data.get("position")).trim() } : { players: seatsOf(data) };
  if (seatsOf(data).length > 2) remember("truce", findRule(rules, "truce") ? "on" : "off");
  const game = { ...opening, rules: writeRules(rules), ...readChoices(data), time_controls: readClocks(data) };
  const next = await starter(game, data);
  if (next) [draft, location.hash] = [null, next];
}

/**
 * @param {HTMLFormElement} element
 * @param {FormData} data
 */
function restore(element, data) {
  for (const control of element.querySelectorAll("input, select, textarea")) {
    const input = /** @type {HTMLInputElement} */ (control);
    if (["checkbox", "radio"].includes(input.type)) input.checked = data.getAll(input.name).includes(input.value);
    else if (data.has(input.name)) input.value = String(data.get(input.name));
  }
}

/**
 * The one-tap choices of house rules.
 * @param {(rules: ChosenRule[]) => void} choose
 * @param {() => number} armies
 */
function kindsOfGame(choose, armies) {
  const truce = () => (armies() > 2 ? [TRUCE] : []);
  /** @type {[name: string, rules: () => ChosenRule[], is: (rules: ChosenRule[]) => unknown][]} */
  const kinds = [
    ["author", () => [], (rules) => !rules.length],
    [
      "short",
      () => [...truce(), { name: "rounds", number: SHORT_GAME_ROUNDS }],
      (rules) => findRule(rules, "rounds")?.number === SHORT_GAME_ROUNDS,
    ],
    ["teams", () => [TRUCE, TEAMS], (rules) => findRule(rules, "teams")],
  ];
  const buttons = kinds.map(([name, rules]) =>
    h(
      "button",
      { type: "button", onclick: () => choose(rules()) },
      h("b", {}, t(`kind-of-game.${name}`)),
      h("small", {}, t(`kind-of-game.${name}.help`, { rounds: SHORT_GAME_ROUNDS })),
    ),
  );
  /** @type {(rules: ChosenRule[]) => void} */
  const mark = (rules) =>
    buttons.forEach((it, place) => it.setAttribute("aria-pressed", String(Boolean(kinds[place][2](rules)))));
  return { buttons, mark };
}

/**
 * @param {Game} last The table's choices carry over from it.
 * @param {string} edited A position from the editor, if there is one.
 * @param {Starter} starter
 */
export function newGameForm(last, edited, starter) {
  const clocks = clockChoices(last);
  const seats = ARMIES.map((army, index) => seatFields(army, last, clocks.bySeat[index]));
  const text = h("textarea", { name: "position", rows: 3, required: true, spellcheck: "false" }, last.position);
  const bareText = () => text.value.trim().split(/\s+/).slice(0, 7).join(" ");
  const edit = button(
    t("new.edit"),
    () => (location.hash = `#/edit/${encodeURIComponent(`${bareText()} ${writeRules(rules.read())}`.trim())}`),
  );
  const position = h("fieldset", { class: "stack" }, field(t("new.position"), text), h("div", {}, edit));
  const ticks = ARMIES.map((army) =>
    h("input", { type: "checkbox", name: "seat", value: army, checked: last.armies.includes(army) }),
  );
  const others = h(
    "fieldset",
    { class: "row", "aria-label": t("new.seats") },
    ARMIES.map((army, index) => h("label", { class: "check" }, ticks[index], emblem(army), t(`army.${army}`))),
  );
  const usual = Object.keys(USUAL_SEATS).find((count) => USUAL_SEATS[count] === last.armies) ?? "seats";
  const players = radioCards(t("seat.players"), "players", ["4", "3", "2", "seats", "position"], usual);
  /** @type {(value: string) => void} */
  const choosePlayers = (value) =>
    players.querySelectorAll("input").forEach((radio) => (radio.checked = radio.value === value));
  const [rules, playing] = [ruleFields(), () => seatsOf(new FormData(element))];
  const kinds = kindsOfGame(
    (chosen) => {
      if (findRule(chosen, "teams") && playing()) choosePlayers("4");
      rules.write(chosen);
      adapt();
    },
    () => playing().length,
  );
  const element = form(
    t("new.start"),
    (data) => readingText.then(() => start(data, rules.read(), starter)),
    players,
    others,
    position,
    h("fieldset", { class: "radio-cards kinds" }, h("legend", {}, t("house.title")), kinds.buttons),
    rules.element,
    h("p", { class: "quiet" }, t("house.ours")),
    clocks.element,
    h("div", { class: "seat-grid" }, seats),
    diceFields(last),
    h("p", { class: "quiet needs-moves" }, t(store.live?.hand ? "new.kept" : "new.kept.real")),
  );

  function adapt() {
    const choice = new FormData(element).get("players");
    offer(others, choice === "seats");
    offer(position, choice === "position");
    const armies = choice === "position" ? (text.value.trim().split(/\s+/)[2] ?? "swne") : playing();
    ticks[0].setCustomValidity(armies.length < 2 ? t("new.too-few") : "");
    seats.forEach((seat, index) => offer(seat, armies.includes(ARMIES[index])));
    clocks.adapt(findRule(rules.read(), "rounds")?.number === SHORT_GAME_ROUNDS ? armies.length : null);
    rules.ticks.teams.disabled = armies.length < ARMIES.length;
    rules.ticks.teams.checked &&= !rules.ticks.teams.disabled;
    kinds.mark(rules.read());
    [draft, draftOf] = [new FormData(element), location.hash.split("/")[1]];
  }
  /** The host reads a typed position, and its house rules are then ticked. */
  let readingText = Promise.resolve();
  const rulesOfText = () => {
    const typed = text.value;
    const tick = (/** @type {{house_rules: ChosenRule[]}} */ { house_rules: found }) => {
      if (text.value !== typed || playing()) return;
      rules.write(found);
      adapt();
    };
    // A text that is no position is refused when the game is started.
    readingText = study(typed.trim()).then(tick, () => {});
  };
  /** @param {Event} event */
  const follow = ({ target }) => {
    const isSeating = target instanceof Node && (players.contains(target) || others.contains(target));
    if (isSeating) offer(others, new FormData(element).get("players") === "seats");
    if (target === text || (isSeating && !playing())) rulesOfText();
    else if (isSeating) rules.ticks.truce.checked = playing().length > 2;
    adapt();
  };
  element.addEventListener("input", follow);

  // A game begun at the board or by a flag does not say that these players want no truce.
  const wantsTruce = last.armies.length > 2 && recall("truce") !== "off";
  rules.write(last.house_rules.length || !wantsTruce ? last.house_rules : [TRUCE]);
  if (draft && draftOf === location.hash.split("/")[1]) restore(element, draft);
  if (edited) {
    text.value = edited;
    choosePlayers("position");
    rulesOfText();
    // So that a change of language keeps what is typed over it.
    history.replaceState(null, "", "#/new");
  }
  adapt();
  return element;
}

/** @type {View} */
export function newGameView(root, closed, position) {
  const page = h("div", { class: "page" }, h("h1", {}, t("new.title")));
  fill(root, page);
  watch(
    (game) => page.querySelector("form") ?? page.append(newGameForm(game, decodeURIComponent(position), startOnBoard)),
    closed,
  );
}
