// The catalogue: every sentence by its key, in English and in Spanish. The other files here are plain data, which the
// page imports and ../build.rs reads.

import board from "./board.js";
import bringUp from "./bring-up.js";
import camera from "./camera.js";
import card from "./card.js";
import course from "./course.js";
import demands from "./demands.js";
import files from "./files.js";
import firmware from "./firmware.js";
import game from "./game.js";
import guests from "./guests.js";
import house from "./house.js";
import illegal from "./illegal.js";
import keeping from "./keeping.js";
import legend from "./legend.js";
import paper from "./paper.js";
import play from "./play.js";
import port from "./port.js";
import print from "./print.js";
import refusals from "./refusals.js";
import review from "./review.js";
import story from "./story.js";
import trial from "./trial.js";
import trouble from "./trouble.js";
import views from "./views.js";

/** @type {Record<string, string[]>} */
export const TEXTS = {
  ...board,
  ...bringUp,
  ...camera,
  ...card,
  ...course,
  ...demands,
  ...files,
  ...firmware,
  ...game,
  ...guests,
  ...house,
  ...illegal,
  ...keeping,
  ...legend,
  ...paper,
  ...play,
  ...port,
  ...print,
  ...refusals,
  ...review,
  ...story,
  ...trial,
  ...trouble,
  ...views,
};
