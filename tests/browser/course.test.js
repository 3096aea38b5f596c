import assert from "node:assert/strict";
import { test } from "node:test";

import { LESSONS } from "../../crates/page/files/course/lessons.js";
import { TEXTS } from "../../crates/wording/catalogue/index.js";
import { until } from "./support/host.js";
import { button, click, heading, openTable, showOnly, shows, testBoth } from "./support/table.js";

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, locale: "es-ES" };
const named = (name) => LESSONS.find((lesson) => lesson.name === name);
const squaresOf = (action) => action.match(/[a-o]\d+/g);
const stage = (page, name) => page.locator(`.lesson[data-stage="${name}"]`).waitFor();

async function lessonIsReady(host, page, { start }) {
  await until(async () => (await host.get("/api/game")).start === start, "the lesson");
  await host.atRest();
  await stage(page, "task");
}

testBoth("a newcomer goes from the first screen through every lesson to a first game", async (t) => {
  const { host, page } = await openTable(t, { serve: [] });
  await button(page, "Learn to play").click();
  await button(page, "Start the course").click();
  const steps = {
    lights: [() => click(page, "a2"), () => click(page, "b2")],
    mistake: [
      () => click(page, "h3"),
      () =>
        page
          .getByText("It is pinned")
          .waitFor()
          .then(() => click(page, "h3")),
    ],
    takeback: [() => click(page, "d4", "d5"), () => button(page, "Undo").click()],
  };
  for (const lesson of LESSONS) {
    for (const [place, step] of (steps[lesson.name] ?? []).entries()) {
      await page.getByText(TEXTS[`lesson.${lesson.name}.${place + 1}`][0]).waitFor();
      await step();
    }
    await lessonIsReady(host, page, lesson);
    if (lesson.name === "mage") {
      await click(page, "i1", "j3");
      await button(page, "Try again").click();
      await lessonIsReady(host, page, lesson);
    }
    await click(page, ...squaresOf(lesson.answers[0]));
    if (lesson.name === "temple") await shows(page, "h10", "piece", "D1");
    if (lesson.endsWithLanding) {
      await heading(page, "Cthulhu stirs");
      await button(page, "Roll").click();
    }
    await button(page, lesson === LESSONS.at(-1) ? "Play an easy computer" : "Next lesson").click();
  }
  await shows(page, "h2", "piece", "sS");
  assert.deepEqual((await host.get("/api/game")).computers, [null, null, "beginner", null]);
  const played = async (list) => (await host.get(list)).games.filter(({ actions }) => actions);
  await until(async () => !(await played("/api/games")).length && !(await played("/api/games?deleted")).length);
  for (const name of ["Rules", "Learn to play"]) await page.getByRole("link", { name, exact: true }).click();
  await page
    .locator(".lessons .tag")
    .nth(LESSONS.length - 1)
    .waitFor();
});

testBoth("a lesson is played by switches and lights, fits a phone in Spanish and outlives a reload", async (t) => {
  const { host, page } = await openTable(t, { device: SMALL_PHONE });
  await click(page, "h2", "h4");
  await host.expectActions(["h2h4"]);
  const { id } = await host.get("/api/game");
  for (const name of ["Reglas", "Aprende a jugar"]) await page.getByRole("link", { name, exact: true }).click();
  await button(page, "El castigador").click();
  await page.getByRole("dialog").getByRole("button", { name: "Empezar el curso" }).click();
  await lessonIsReady(host, page, named("castigator"));
  await page.reload();
  await button(page, "Muéstramelo").click();
  const { y, height } = await page.locator(".lesson").boundingBox();
  assert.ok(y + height <= SMALL_PHONE.viewport.height, `the lesson ends at ${y + height}`);
  await until(async () => "e12" in (await host.get("/api/virtual/leds")), "the answer to be lit");
  for (const [square, closed] of [
    ["e4", false],
    ["e12", false],
    ["e12", true],
  ]) {
    await host.post("/api/virtual/switch", { square, closed });
    await until(async () => (await host.get("/api/live")).board.closed.includes(square) === closed);
  }
  await stage(page, "done");
  assert.deepEqual((await host.get(`/api/games/${id}`)).actions, ["h2h4"]);
});

testBoth("the answers are the only moves that do what a lesson asks", async (t) => {
  const { host } = await openTable(t);
  for (const { name, start, answers } of LESSONS) {
    const study = (actions) => host.get(`/api/study?${new URLSearchParams({ position: start, actions })}`);
    const solves =
      {
        temple: ({ holders }) => holders.includes("s"),
        cthulhu: ({ pieces }) => ["g2", "h2", "i2"].some((square) => pieces[square] === "sK"),
      }[name] ?? (({ pieces }, before) => Object.keys(pieces).length < Object.keys(before.pieces).length);
    const { state, legal } = await study("");
    const outcomes = await Promise.all(legal.map(async (action) => solves((await study(action)).state, state)));
    assert.deepEqual(legal.filter((_, place) => outcomes[place]).sort(), answers, name);
  }
});

test("at a real board, a lesson first names the pieces to set up", async (t) => {
  const { host, page } = await openTable(t);
  await host.post("/api/games", { position: named("mage").start });
  const [game, live] = [await host.get("/api/game"), await host.get("/api/live")];
  const real = { ...live, hand: null, board: { ...live.board, phase: "mending" } };
  await showOnly(page, { game, live: real });
  await page.reload();
  await page.getByText(/Follow the lights.*i1: South’s mage/).waitFor();
});
