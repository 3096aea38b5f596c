// A stored game, move by move.

import { Board } from "../board/board.js";
import { lastMoveLights } from "../board/cell.js";
import { fetchText, isFault, post } from "../lib/api.js";
import { clockText, eventText, playerName, resultText } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { button, card, fill, h, region } from "../lib/dom.js";
import { followStored } from "../lib/follow.js";
import { moveText } from "../lib/notation.js";
import { either } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { damageNote, offerDownloads } from "../play/downloads.js";
import { rulesText } from "../play/house.js";
import { remarks, scoreSheet } from "../play/moves.js";
import { seatList } from "../play/seats.js";
import { GameAnalysis } from "../review/analysis.js";
import { armyChart } from "../review/chart.js";
import { enginePanel } from "../review/engine.js";
import { notesOn } from "../review/notes.js";
import { reportPanel } from "../review/report.js";
import { retryPanel } from "../review/retry.js";
import { stepper } from "../review/stepper.js";
import { trialPanel } from "../review/trial.js";
import { variationTree } from "../review/variations.js";
import { verdictNote } from "../review/verdict.js";
import { dateText, number, t } from "../text/index.js";

/** @import { Move, Review } from "../lib/types.js" */
/** @import { Branch, Excursion } from "../review/tree.js" */

/** @typedef {{step: number, line: Excursion | null}} Place The step is infinite at the end of the game. */

/**
 * @param {Review} game
 * @param {Move | undefined} move
 */
function caption(game, move) {
  if (!move) return [h("b", {}, t("review.start"))];
  const details = [
    move.dice && `${move.dice.slice(0, 2).join(" + ")}, ${move.dice.slice(2).join(" + ")}.`,
    move.way && t(`way.${move.way}`),
    ...remarks(game, move),
    move.clock_ms !== null && t("review.clock", { time: clockText(move.clock_ms / 1000) }),
  ];
  const who = move.by === "-" ? "" : `${playerName(game.names, move.by)}: `;
  return [
    h("b", {}, `${move.round}. ${who}${moveText(move)}`),
    " ",
    details.filter(Boolean).join(" "),
    move.comment && h("q", {}, move.comment),
  ];
}

/**
 * @param {Review} game
 * @param {(step: number) => void} show
 */
function meals(game, show) {
  const items = game.moves.flatMap(({ by, round, events }, index) => {
    const eaten = events.filter(({ kind }) => by === "@" && kind === "removed");
    return eaten.map((event) =>
      h(
        "li",
        {},
        button(`${round}. ${eventText(game, event)}`, () => show(index + 1)),
      ),
    );
  });
  return items.length ? h("ul", { class: "moments" }, items) : h("p", { class: "quiet" }, t("review.no-meals"));
}

/**
 * Puts a copy of the game's beginning on the board. The game itself stays whole.
 * @param {Review} game
 * @param {number} actions
 */
async function playOnFrom(game, actions) {
  if (game.states[actions].turn === "-") return toast(t("review.branch.over"), "bad");
  if (!(await confirm(t("review.branch"), t("review.branch.help", { count: actions })))) return;
  const resume = async () => {
    const { id } = await post(`/api/games/${game.id}/branch`, { actions, seen: game.seen });
    await post(`/api/games/${id}/resume`);
  };
  if (await attempt(resume)) location.hash = "#/";
}

/**
 * An imported event and site, and what is said before the first move.
 * @param {Review} game
 */
function introduction({ tags, comment }) {
  const told = ["event", "site"].map((wanted) => {
    const value = tags.find(([name, value]) => name.toLowerCase() === wanted && !["", "?"].includes(value))?.[1];
    return value && h("small", {}, `${t(`tag.${wanted}`)}: ${value}`);
  });
  return h("div", { class: "introduction" }, told, comment && h("q", {}, comment));
}

/** A change of language, or a visit to the editor, comes back to the same move. */
let lastLeft = { id: "", step: Infinity };

/**
 * Follows the game as it changes, and stays at the step that the reader has chosen.
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 * @param {string} id
 */
export function reviewView(root, closed, id) {
  let [shownText, outdated] = ["", new AbortController()];
  let analysis = /** @type {GameAnalysis | null} */ (null);
  let chosen = /** @type {() => Place} */ (
    () => (lastLeft.id === id ? { step: lastLeft.step, line: null } : { step: Infinity, line: null })
  );
  const load = async () => {
    const text = await fetchText(`/api/games/${encodeURIComponent(id)}`, { signal: closed }).catch((error) => {
      if (!shownText || !isFault(error, "not-found")) throw error;
      location.hash = "#/library";
      throw error;
    });
    if (text === shownText) return;
    outdated.abort();
    [shownText, outdated] = [text, new AbortController()];
    const [focused, scrolled] = [document.activeElement?.getAttribute("data-key"), scrollY];
    const [game, place] = [/** @type {Review} */ (JSON.parse(text)), chosen()];
    if (analysis?.seen !== game.seen) {
      analysis?.stop();
      [analysis, place.line] = [new GameAnalysis(game), null];
    }
    chosen = showReview(root, game, analysis, place, either(closed, outdated.signal));
    analysis.check();
    // A note that was just made redraws everything.
    const twin = root.querySelector(`[data-key="${CSS.escape(focused ?? "")}"]`);
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
    scrollTo(0, scrolled);
  };
  closed.addEventListener("abort", () => {
    lastLeft = { id, step: chosen().step };
    analysis?.stop();
  });
  return followStored(load, closed);
}

/**
 * @param {HTMLElement} root
 * @param {Review} game
 * @param {GameAnalysis} analysis
 * @param {Place} first
 * @param {AbortSignal} closed
 * @returns {() => Place} What is shown.
 */
function showReview(root, game, analysis, first, closed) {
  const board = new Board("grid");
  const steps = stepper(game.moves.length, draw, (by) => trial.nudge(by), closed);
  const { show } = steps;
  const material = armyChart(
    game,
    game.states.map((state) => state.material),
    { title: t("review.material"), format: (pawns) => number(pawns, 0), show },
  );
  const trial = trialPanel(game, board, { show, moved });
  const [engine, tree] = [enginePanel(game, board, open, closed), variationTree(game, open)];
  const retry = retryPanel(game, board, analysis, { show, hideAnswers: () => engine.study(null) });
  const report = reportPanel(game, analysis, { show, retry: (army) => retry.open(army, 0) });
  const [notes, verdict] = [h("div", { class: "stack notes-on" }), h("div", {})];
  const [drawNotes, drawVerdict] = [region(notes), region(verdict)];
  let position = game.position;
  const seats = h("div", {});
  const path = h("input", { type: "checkbox", onchange: () => show(steps.current()) });
  const told = h("p", { role: "status", class: "caption" });
  const entries = game.moves.map((move, index) =>
    button(moveText(move), () => show(index + 1), {
      class: move.comment || move.variations.length ? "move noted" : "move",
      tabindex: -1,
    }),
  );
  const sheet = h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": t("moves.title") },
    scoreSheet(game, (_, index) => entries[index]),
  );

  /** @returns {Excursion} */
  const shown = () => trial.current() ?? { step: steps.current(), actions: [], played: 0 };

  /** @param {Excursion} line */
  function open(line) {
    steps.stop();
    retry.close();
    return trial.open(line);
  }

  /**
   * Draws all that follows the board, in the game or in another line.
   * @param {Excursion} line
   * @param {{state: import("../lib/types.js").State, moves: Move[]}} reached
   * @param {Branch | undefined} branch The last move, if it is a stored one.
   */
  function moved(line, { state, moves }, branch) {
    position = state.position;
    fill(seats, seatList(game, state));
    fill(told, caption(game, branch?.move ?? moves.at(-1) ?? game.moves[line.step - 1]));
    drawNotes(notesOn(game, branch));
    tree.update(branch);
    tellVerdict();
    engine.study(analysis.hasEngine ? line : null);
  }

  function tellVerdict() {
    const { step, actions } = shown();
    // In a mistake's own lines, its sentence stays.
    const isAbout = [game.moves[step]?.action, analysis.assessments[step]?.better].includes(actions[0] ?? "");
    const index = !trial.current() ? step - 1 : isAbout ? step : -1;
    drawVerdict(verdictNote(game, index, analysis.assessments[index], open));
  }

  function drawAnalysis() {
    report.draw();
    tellVerdict();
    analysis.assessments.forEach(({ turn }, index) => turn && entries[index].classList.add(turn.kind));
    const isWanted = analysis.hasEngine && !retry.isOpen();
    if (isWanted !== engine.isStudying()) engine.study(isWanted ? shown() : null);
  }

  /**
   * @param {number} step
   * @param {number} before
   */
  function draw(step, before) {
    const [move, entry] = [game.moves[step - 1], entries[step - 1]];
    trial.close();
    retry.close();
    const landings = game.moves.slice(0, step).filter(({ by }) => path.checked && by === "@");
    board.draw({
      state: game.states[step],
      lights: lastMoveLights(move),
      trail: [landings[0]?.from, ...landings.map(({ to }) => to)].flatMap((square) => square ?? []),
    });
    if (step === before + 1) board.glide(move);
    moved(shown(), { state: game.states[step], moves: [] }, move && { move, index: step - 1, path: [] });
    material.update(step);
    report.update(step);
    entries[before - 1]?.removeAttribute("aria-current");
    entry?.setAttribute("aria-current", "true");
    sheet.scrollTop += entry
      ? entry.getBoundingClientRect().top - sheet.getBoundingClientRect().top - sheet.clientHeight / 2
      : -sheet.scrollTop;
  }

  const title =
    game.state.turn === "-" ? resultText(game.names, game.state.winners) : (game.result ?? t("library.unfinished"));
  const head = h(
    "section",
    { class: "card stack" },
    h(
      "div",
      {},
      h("small", {}, [dateText(game.date), rulesText(game.house_rules)].filter(Boolean).join(" · ")),
      h("h1", {}, title),
      introduction(game),
    ),
    game.problem && damageNote(game.problem),
    steps.element,
    told,
    verdict,
    notes,
  );
  const tools = h(
    "div",
    { class: "actions" },
    button(t("action.download"), () => offerDownloads(game.id, steps.current())),
    board.turnButton(),
    button(t("trial.open"), () => open(shown())),
    button(t("edit.open"), () => (location.hash = `#/edit/${encodeURIComponent(position)}`)),
    button(t("review.branch"), () => playOnFrom(game, steps.current())),
  );
  const cthulhu = card(t("army.@"), h("label", { class: "check" }, path, t("review.path")), meals(game, show));
  const left = h(
    "div",
    { class: "side first" },
    trial.element,
    retry.element,
    head,
    tree.element,
    seats,
    card(t("review.material"), material.element),
    cthulhu,
  );
  const right = h(
    "div",
    { class: "side second" },
    tools,
    engine.element,
    card(t("moves.title"), sheet),
    report.element,
  );
  fill(root, h("div", { class: "table reviewing" }, board.element, left, right));
  show(first.step);
  if (first.line) trial.open(first.line);
  drawAnalysis();
  analysis.addEventListener("change", drawAnalysis, { signal: closed });
  return () => ({ step: steps.current() < game.moves.length ? steps.current() : Infinity, line: trial.current() });
}
