// The position editor. The host judges each change, and its objection stands beside the field that caused it.

import { Board } from "../board/board.js";
import { listen } from "../board/input.js";
import { draftText, place, readDraft } from "../editor/draft.js";
import { palette } from "../editor/palette.js";
import { Fault, isFault } from "../lib/api.js";
import { ARMIES, emblem } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { button, card, field, fill, h, select } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { study } from "../lib/study.js";
import { offerPicture } from "../play/downloads.js";
import { ruleFields } from "../play/house.js";
import { sentence } from "../text/faults.js";
import { t } from "../text/index.js";

/** @import { Draft } from "../editor/draft.js" */

/** The reasons that are about each part of the form. Any other is about the pieces. */
const PARTS = {
  rules: ["syntax.house-rules", "setup.teams-need-four"],
  turn: ["syntax.turn", "setup.fallen-to-move"],
  living: ["syntax.living", "setup.too-few-armies", "setup.no-king"],
  passant: ["syntax.en-passant", "setup.not-skipped"],
  counts: ["syntax.round", "syntax.quiet-count", "setup.round-zero"],
};

/** The draft outlives a change of language, and a visit to another view. */
let kept = /** @type {{opened: string, draft: Draft} | null} */ (null);

/** @type {import("../lib/types.js").View} */
export async function editorView(root, closed, argument) {
  const start = await study("");
  if (kept?.opened !== argument)
    kept = { opened: argument, draft: readDraft(await study(decodeURIComponent(argument))) };
  if (closed.aborted) return;
  const { draft } = kept;
  const [board, tools, rules] = [new Board("grid"), palette(), ruleFields()];
  const turn = select(
    "turn",
    [...ARMIES, "@"].map((army) => [army, t(`army.${army}`)]),
    "s",
  );
  const living = ARMIES.map((army) => h("input", { type: "checkbox", value: army }));
  const [quiet, round] = [0, 1].map((min) => h("input", { type: "number", min }));
  const passant = h("input", { placeholder: "sc3", autocapitalize: "none", spellcheck: "false" });
  const text = h("textarea", { rows: 4, spellcheck: "false" });
  const errors = Object.fromEntries(
    ["pieces", "text", ...Object.keys(PARTS)].map((part) => [
      part,
      h("p", { class: "callout", role: "alert", "data-part": part }),
    ]),
  );
  const use = button(t("edit.use"), () => (location.hash = `#/new/${encodeURIComponent(draftText(draft))}`), {
    class: "primary",
  });
  const save = button(t("export.picture"), () => offerPicture(draftText(draft)));
  let asked = 0;

  /** @param {string} [culprit] */
  function drawBoard(culprit) {
    const lights = Object.fromEntries(
      draft.unmoved.map((at) => [at, { meaning: "held", colour: "#ffffff", beat: "steady" }]),
    );
    if (culprit) lights[culprit] = { meaning: "check", colour: "#ff0000", beat: "steady" };
    board.draw({ state: { ...start.state, pieces: draft.pieces, living: draft.living }, lights });
  }

  /**
   * @param {string} position
   * @param {boolean} wasTyped
   */
  async function judge(position, wasTyped) {
    const mine = ++asked;
    use.disabled = save.disabled = true;
    const verdict = await study(position).catch((error) =>
      isFault(error, "bad-input") ? error : Promise.reject(error),
    );
    if (mine !== asked) return;
    Object.values(errors).forEach((error) => fill(error));
    if (verdict instanceof Fault) {
      const why = /** @type {import("../lib/types.js").Message} */ (verdict.why?.arguments.why);
      const [part] = Object.entries(PARTS).find(([, reasons]) => reasons.includes(why.reason)) ?? ["pieces"];
      fill(errors[wasTyped ? "text" : part], sentence(why));
      return drawBoard(wasTyped ? undefined : why.arguments.square?.toString());
    }
    if (wasTyped) showFields(readDraft(verdict));
    [use.disabled, save.disabled] = [!verdict.legal.length, false];
    if (use.disabled) fill(errors.turn, t("edit.no-move"));
  }

  /** @param {Draft} [next] */
  function showFields(next = draft) {
    Object.assign(draft, next, { turn: next.turn === "-" ? next.living[0] : next.turn });
    [turn.value, passant.value, quiet.value, round.value] = [draft.turn, draft.passant, draft.quiet, draft.round];
    living.forEach((tick) => (tick.checked = draft.living.includes(tick.value)));
    rules.write(draft.rules);
    drawBoard();
  }

  function changed() {
    text.value = draftText(draft);
    drawBoard();
    attempt(() => judge(text.value, false));
  }

  /** @param {Partial<Draft>} [change] */
  function edit(change) {
    showFields({ ...draft, ...change });
    changed();
  }

  /** @param {string} square */
  function touch(square) {
    const tool = tools.chosen();
    if (tool !== "unmoved") place(draft, square, tool === "remove" || tool === draft.pieces[square] ? "" : tool);
    else if (draft.unmoved.includes(square)) draft.unmoved = draft.unmoved.filter((at) => at !== square);
    else draft.unmoved.push(square);
    edit();
  }

  const fields = h(
    "div",
    { class: "card stack" },
    field(t("edit.turn"), turn),
    errors.turn,
    h(
      "fieldset",
      { class: "row" },
      h("legend", { class: "quiet" }, t("edit.living")),
      ARMIES.map((army, index) => h("label", { class: "check" }, living[index], emblem(army), t(`army.${army}`))),
    ),
    errors.living,
    field(t("edit.passant"), passant),
    errors.passant,
    h("div", { class: "clock-fields" }, field(t("edit.round"), round), field(t("edit.quiet"), quiet)),
    errors.counts,
    h("h2", {}, t("house.title")),
    rules.element,
    errors.rules,
  );
  fields.addEventListener("input", () => {
    const armies = living.flatMap((tick) => (tick.checked ? tick.value : [])).join("");
    Object.assign(draft, {
      turn: turn.value,
      living: armies,
      passant: passant.value,
      quiet: quiet.value,
      round: round.value,
      rules: rules.read(),
    });
    changed();
  });
  text.addEventListener("input", () => attempt(() => judge(text.value.trim() || "-", true)));
  listen(board, { held: () => null, drop: () => {}, press: () => {}, touch });
  board.element.classList.add("playable");
  const empty = () => edit({ pieces: { [store.layout.centre]: "@" }, living: "", unmoved: [], passant: "" });
  const actions = h(
    "div",
    { class: "actions" },
    button(t("edit.start"), () => edit(readDraft(start))),
    button(t("edit.empty"), empty),
    board.turnButton(),
    save,
  );
  const pieces = h(
    "section",
    { class: "card stack" },
    h("h1", {}, t("nav.edit")),
    tools.element,
    errors.pieces,
    h("small", {}, t("edit.help")),
  );
  const asText = card(t("new.position"), h("div", { class: "stack" }, text, errors.text));
  text.setAttribute("aria-label", t("new.position"));
  fill(
    root,
    h(
      "div",
      { class: "table editor" },
      board.element,
      h("div", { class: "side first" }, pieces, actions, use, asText),
      h("div", { class: "side second" }, fields),
    ),
  );
  edit();
}
