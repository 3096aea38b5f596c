// The course's lessons, to take in any order.

import { beginLesson, isSolved } from "../course/course.js";
import { LESSONS } from "../course/lessons.js";
import { pieceMarkup } from "../lib/armies.js";
import { button, fill, h, picture } from "../lib/dom.js";
import { watch } from "../lib/store.js";
import { t } from "../text/index.js";

/** @type {import("../lib/types.js").View} */
export function learnView(root, closed) {
  const next = LESSONS.find((lesson) => !isSolved(lesson)) ?? LESSONS[0];
  const rows = LESSONS.map((lesson) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick: () => beginLesson(lesson) },
        picture(pieceMarkup(lesson.emblem)),
        h("b", {}, t(`lesson.${lesson.name}`)),
        isSolved(lesson) && h("span", { class: "tag" }, t("course.solved")),
      ),
    ),
  );
  const real = h("p", { class: "quiet" }, t("course.real"));
  watch((_, live) => (real.hidden = live.hand !== null), closed);
  fill(
    root,
    h(
      "div",
      { class: "page reading" },
      h("h1", {}, t("course.title")),
      h("p", {}, t("course.intro")),
      real,
      h(
        "div",
        {},
        button(t(next === LESSONS[0] ? "course.begin" : "course.continue"), () => beginLesson(next), {
          class: "primary",
        }),
      ),
      h("ol", { class: "lessons" }, rows),
      h("a", { href: "#/rules" }, t("course.rules")),
    ),
  );
}
