// The course. A lesson is an ordinary game from a small position, so it is played on any board, and every device
// knows it by its start. Few pieces change from one to the next, for those who set them up by hand.

import { draftText } from "../editor/draft.js";

/**
 * @typedef {object} Lesson Its texts are `lesson.NAME`, and that with `.task` and `.done`.
 * @property {string} name
 * @property {string} emblem A piece.
 * @property {string} start
 * @property {string[]} answers South's moves that solve it.
 * @property {Step[]} [steps] What to try first. Each has the text `lesson.NAME.1` and so on.
 * @property {boolean} [endsWithLanding] A computer then moves for North, and the learner rolls.
 */

/** @typedef {(game: import("../lib/types.js").Game, demand: string) => boolean} Step Whether it has been done. */

/** @type {(...kinds: string[]) => Step} */
const untilAsked =
  (...kinds) =>
  (_, demand) =>
    kinds.includes(demand);

/** @param {Record<string, string>} others Beside Cthulhu and North's king. */
function position(others) {
  const pieces = { h8: "@", h15: "nK", ...others };
  return draftText({ pieces, turn: "s", living: "sn", unmoved: [], passant: "", quiet: "0", round: "1", rules: [] });
}

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: "lights",
    emblem: "sR",
    start: position({ h1: "sK", d4: "sR", d9: "nP" }),
    steps: [untilAsked("paused"), untilAsked("move")],
    answers: ["d4d9"],
  },
  {
    name: "mistake",
    emblem: "sB",
    start: position({ h1: "sK", h3: "sB", f4: "sN", h5: "nR" }),
    steps: [untilAsked("put-back", "put"), untilAsked("move")],
    answers: ["f4h5"],
  },
  {
    name: "takeback",
    emblem: "sP",
    start: position({ h1: "sK", d4: "sP", e5: "nQ" }),
    steps: [({ actions }) => actions.length > 0, ({ actions }, demand) => !actions.length && demand === "move"],
    answers: ["d4e5"],
  },
  { name: "mage", emblem: "sM", start: position({ h1: "sK", i1: "sM", l7: "nR" }), answers: ["i1l7"] },
  {
    name: "sectarian",
    emblem: "sS",
    start: position({ h1: "sK", g5: "sS", g6: "nP", f4: "nN" }),
    answers: ["g5f4"],
  },
  {
    name: "castigator",
    emblem: "sC",
    start: position({ h1: "sK", e4: "sC", f5: "nR", e12: "nQ" }),
    answers: ["e4e12"],
  },
  { name: "temple", emblem: "sN", start: position({ h1: "sK", g4: "sN", h13: "nQ" }), answers: ["g4h6"] },
  {
    name: "destroyer",
    emblem: "D1",
    start: position({ h1: "sK", h6: "sN", h10: "D1", h13: "nQ" }),
    answers: ["h10h13"],
  },
  {
    name: "cthulhu",
    emblem: "@",
    start: position({ h3: "sK", b5: "sP", n11: "nP" }),
    answers: ["h3g2", "h3h2", "h3i2"],
    endsWithLanding: true,
  },
];

/** @param {import("../lib/types.js").Game} game */
export function lessonOf(game) {
  return LESSONS.find(({ start }) => start === game.start);
}
