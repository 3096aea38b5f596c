// Going from game to lesson, and on. This browser remembers which lessons it has seen solved.

import { post, remove } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { recall, remember } from "../lib/preferences.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { lessonOf } from "./lessons.js";

/** @import { Lesson } from "./lessons.js" */

const NORTH_IS_A_BEGINNER = [null, null, "beginner", null];
/** A lesson that has gone past its first round has become somebody's game, and is kept. */
const LESSON_ACTIONS = 3;

/** @param {Lesson} lesson */
export const isSolved = ({ name }) => recall(`lesson.${name}`) === "solved";
/** @param {Lesson} lesson */
export const markSolved = ({ name }) => remember(`lesson.${name}`, "solved");

/** @param {object} game */
async function begin(game) {
  const left = store.game;
  const wasLesson = left && lessonOf(left) && left.actions.length <= LESSON_ACTIONS;
  const interrupts = left && !wasLesson && left.actions.length > 0 && left.state.turn !== "-";
  if (interrupts && !(await confirm(t("course.begin"), t("course.interrupts")))) return;
  await attempt(async () => {
    await post("/api/games", game);
    location.hash = "#/";
    if (wasLesson) await remove(`/api/games/${left.id}`).then(() => post("/api/games/purge", { ids: [left.id] }));
  });
}

/** @param {Lesson} lesson */
export function beginLesson({ start, endsWithLanding }) {
  return begin({ position: start, ...(endsWithLanding && { computers: NORTH_IS_A_BEGINNER }) });
}

export function beginFirstGame() {
  return begin({ players: 2, computers: NORTH_IS_A_BEGINNER, hints: Array(4).fill("coach") });
}
