// The lesson beside the board: its task, and what came of the learner's move.

import { pieceName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForActions } from "../lib/commands.js";
import { button, h, region } from "../lib/dom.js";
import { rewrite } from "../play/corrections.js";
import { t } from "../text/index.js";
import { beginFirstGame, beginLesson, isSolved, markSolved } from "./course.js";
import { LESSONS, lessonOf } from "./lessons.js";

/** @import { Game, Live } from "../lib/types.js" */
/** @import { Lesson } from "./lessons.js" */

/** How many of a lesson's first steps have been done in this game. */
let progress = { game: "", steps: 0 };

/**
 * @param {Lesson} lesson
 * @param {Game} game
 * @param {Live} live
 */
function stageOf({ answers, endsWithLanding, steps = [] }, game, { board, hand, demand }) {
  const { id, actions, moves } = game;
  if (progress.game !== id) progress = { game: id, steps: 0 };
  if (!actions.length && board?.phase === "mending" && !progress.steps) return hand ? "wait" : "set-up";
  if (steps[progress.steps]?.(game, demand?.kind ?? "")) progress.steps++;
  if (progress.steps < steps.length) return "step";
  if (!actions.length) return "task";
  if (!answers.includes(actions[0])) return "missed";
  return endsWithLanding && !moves.some(({ by }) => by === "@") ? "roll" : "done";
}

/**
 * @param {Lesson} lesson
 * @param {ReturnType<typeof stageOf>} stage
 * @param {Game} game
 * @returns {[words: string, label?: string, act?: () => unknown]}
 */
function content(lesson, stage, game) {
  const [task, next] = [t(`lesson.${lesson.name}.task`), LESSONS[LESSONS.indexOf(lesson) + 1]];
  const point = () => attempt(() => sendForActions(game, "/api/game/suggest", { action: lesson.answers[0] }));
  const pieces = Object.entries(game.state.pieces).map(([square, piece]) => `${square}: ${pieceName(piece)}`);
  switch (stage) {
    case "set-up":
      return [t("course.set-up", { pieces: pieces.join("; ") })];
    case "wait":
      return [t("phase.loading")];
    case "step":
      return [t(`lesson.${lesson.name}.${progress.steps + 1}`)];
    case "task":
      return [task, t("course.show"), point];
    case "missed":
      return [
        `${t("course.missed")} ${task}`,
        t("course.again"),
        () => rewrite(game, "undo", { keep: 0, confirm: true }),
      ];
    case "roll":
      return [t("course.roll")];
    case "done":
      return [
        t(`lesson.${lesson.name}.done`),
        t(next ? "course.next" : "course.play"),
        () => (next ? beginLesson(next) : beginFirstGame()),
      ];
  }
}

export function lessonCard() {
  const [words, buttons] = [h("div", { role: "status" }), h("div", { class: "row" })];
  const element = h("section", { class: "card lesson", hidden: true }, words, buttons);
  const [drawWords, drawButtons] = [region(words), region(buttons)];
  /** @type {(game: Game, live: Live) => void} */
  const update = (game, live) => {
    const lesson = lessonOf(game);
    element.hidden = !lesson;
    if (!lesson) return;
    const stage = stageOf(lesson, game, live);
    const [text, label, act] = content(lesson, stage, game);
    const place = t("course.place", { number: LESSONS.indexOf(lesson) + 1, count: LESSONS.length });
    element.dataset.stage = stage;
    if (stage === "done" && !isSolved(lesson)) markSolved(lesson);
    drawWords([h("h2", {}, t(`lesson.${lesson.name}`), " ", h("small", {}, place)), h("p", {}, text)]);
    drawButtons(label && act && button(label, act, { class: stage === "task" ? "" : "primary", "data-key": "lesson" }));
  };
  return { element, update };
}
