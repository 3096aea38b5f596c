// People who have read nothing: the table view, a phone in Spanish, a club's laptop and the seat cards.

import assert from "node:assert/strict";
import { hostname } from "node:os";
import { test } from "node:test";

import { TEXTS } from "../../crates/wording/catalogue/index.js";
import { PHONE, square } from "./support/browser.js";
import { until } from "./support/host.js";
import { button, click, heading, openProfile, openTable, position, shows, testBoth } from "./support/table.js";

const says = (page, text) => page.locator(".demand", { hasText: text }).waitFor();

function overlap(one, other) {
  const apart = (a, b, start, length) => a[start] + a[length] <= b[start] + 1 || b[start] + b[length] <= a[start] + 1;
  return !apart(one, other, "x", "width") && !apart(one, other, "y", "height");
}

async function setSwitches(host, changes) {
  for (const change of changes.split(" ")) {
    await host.post("/api/virtual/switch", { square: change.slice(1), closed: change[0] === "+" });
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

test("the table view tells, turns, speaks and stays awake on plain HTTP", async (t) => {
  const { host } = await openTable(t);
  const control = { base_seconds: 600, increment_seconds: 0 };
  const seats = { names: ["Ana", "", "", ""], computers: [null, null, "beginner", null] };
  await host.post("/api/games", { players: 4, ...seats, time_controls: Array(4).fill(control) });
  await host.atRest();
  const { profile, openTab } = await openProfile(t, PHONE);
  await profile.addInitScript(() => {
    globalThis.spoken = [];
    speechSynthesis.speak = ({ text, lang }) => globalThis.spoken.push(`${lang}: ${text}`);
  });
  const page = await openTab(`${host.url.replace("127.0.0.1", `${hostname()}.local`)}/#/table`);
  assert.deepEqual(await page.evaluate(() => [isSecureContext, "wakeLock" in navigator]), [false, false]);
  await button(page, "Voice: off").tap();
  const isAwake = (video) =>
    !video.paused &&
    !video.muted &&
    video.videoWidth > 0 &&
    video.clientWidth * video.clientHeight > 0.9 * innerWidth * innerHeight;
  await until(() => page.locator("video").evaluate(isAwake), "a video that keeps the screen on");
  const heard = (text) =>
    until(async () => (await page.evaluate(() => globalThis.spoken)).some((it) => text.test(it)), `${text}`);

  await says(page, "South, it is your move.");
  assert.equal(await page.getByRole("timer").count(), 4);
  await setSwitches(host, "-h2 +h9");
  await says(page, "South, your sectarian belongs on h2. Put it back, then move.");
  await heard(/^en: South, your sectarian belongs on h2/);
  await setSwitches(host, "-h9 +h4");
  await says(page, "West, it is your move.");
  const words = page.locator(".words");
  const [turn, size] = await words.evaluate((it) => [
    getComputedStyle(it).rotate,
    parseFloat(getComputedStyle(it).fontSize),
  ]);
  assert.ok(turn === "90deg" && size >= 40, `${turn}, at ${size} pixels`);
  for (const [from, to] of [
    ["b8", "d8"],
    ["n8", "l8"],
  ]) {
    await until(
      async () => (await host.get("/api/game")).commanders[from] === (await host.get("/api/game")).state.turn,
    );
    await host.post("/api/virtual/lift", { square: from });
    await host.post("/api/virtual/drop", { square: to });
  }
  await heard(/The computer moves North’s \w+ from \w+ to \w+\./);
  await says(page, "Press GO to roll");
  const { square: landing } = await host.post("/api/roll", {});
  await heard(new RegExp(`Cthulhu lands on ${landing}`));
  await page.getByRole("img", { name: `Rank ${landing.slice(1)}` }).waitFor();
});

testBoth("a first game on a phone is all in Spanish, and nothing scrolls sideways", async (t) => {
  const serve = position({ h1: "sK", d4: "sR", i1: "sM", h8: "@", h15: "nK", d9: "nP", m14: "nC" });
  const { host, page } = await openTable(t, { serve, device: { ...PHONE, locale: "es-ES" } });
  const english = Object.values(TEXTS).flatMap(([text, spanish]) =>
    text.split(/\{\w+\}/).filter((part) => /[a-z]{2} [a-z]{2}/i.test(part) && !spanish.includes(part)),
  );
  const look = async () => {
    const [text, extra] = await page.evaluate(() => [
      document.body.innerText,
      Math.max(...["html", "nav"].map((it) => document.querySelector(it)).map((it) => it.scrollWidth - it.clientWidth)),
    ]);
    assert.deepEqual([english.filter((part) => text.includes(part)), Math.max(0, extra)], [[], 0], page.url());
  };
  await square(page, "m14").tap();
  await page.locator(".about", { hasText: "Castigador del Norte. Solo mueve para capturar" }).waitFor();
  await square(page, "d9").tap();
  await shows(page, "d8", "light", "reach");
  await square(page, "i1").tap();
  await page.locator(".about", { hasText: "Mago del Sur. Repite un salto" }).waitFor();
  await square(page, "i9").tap();
  await page.locator(".toast", { hasText: "el mago repite un mismo salto" }).waitFor();
  assert.ok(!overlap(await page.locator(".toast").boundingBox(), await page.locator(".board").boundingBox()));
  await look();
  for (const site of ["d4", "d9"]) await square(page, site).tap();
  await page.getByText("Sur captura el peón del Norte en d9.").waitFor();
  await square(page, "o15").tap();
  await says(page, "Norte, ¿quieres tablas?");
  await look();
  await button(page, "Confirmar").tap();
  await until(async () => (await host.get("/api/live")).board.draw_offers === "n", "the offer");
  const { id } = await host.get("/api/game");
  for (const view of ["table", "new", "library", "learn", "rules", "lights", "board", `review/${id}`]) {
    await page.evaluate((view) => (location.hash = `#/${view}`), view);
    await page.waitForFunction((view) => location.hash.endsWith(view) && document.querySelector("main h1"), view);
    await look();
  }
});

testBoth("a club sets one clock for all, looks back at a move, and has a rematch in one press", async (t) => {
  const { host, page } = await openTable(t, { serve: [] });
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("button", { name: /^A short game/ }).click();
  await page.getByLabel("Play with clocks").check();
  for (const [seat, name] of ["Ana", "Bo", "Cai", "Di"].entries()) await page.getByLabel("Name").nth(seat).fill(name);
  assert.equal(await page.getByLabel("Minutes").filter({ visible: true }).count(), 1);
  const start = await button(page, "Start the game").boundingBox();
  for (const field of await page.locator("form label").filter({ visible: true }).all())
    assert.ok(!overlap(start, await field.boundingBox()));
  await button(page, "Start the game").click();
  await heading(page, "Ana to move");
  const { time_controls: controls, rules } = await host.get("/api/game");
  const longest = controls.reduce((sum, it) => sum + it.base_seconds + 40 * it.increment_seconds, 0);
  assert.ok(longest > 2700 && longest <= 3600, `the clocks allow ${longest} s`);

  await host.atRest();
  await click(page, "h2", "h4", "b8", "d8");
  await heading(page, "Cai to move");
  await click(page, "n8");
  assert.ok(!overlap(await page.locator(".toast").boundingBox(), await page.locator(".board").boundingBox()));
  await page.locator(".sheet .move").first().click();
  await shows(page, "b8", "piece", "wS");
  await button(page, "Back to the game").click();
  await shows(page, "d8", "piece", "wS");

  await host.post("/api/game/declare", { action: "draw" });
  const { id } = await host.get("/api/game");
  await button(page, "Rematch, seats turned").click();
  await heading(page, "Di to move");
  const next = await host.get("/api/game");
  assert.deepEqual([next.names, next.time_controls, next.rules], [["Di", "Ana", "Bo", "Cai"], controls, rules]);
  assert.equal(await page.locator(".corner use").count(), 16);
  await page.evaluate((id) => (location.hash = `#/review/${id}`), id);
  await page.locator(".reviewing .piece").first().waitFor();
  assert.equal(await page.locator(".corner use").count(), 0);
});

test("a seat's card is one sheet, with at most 150 words a side at 10 pt or more", async (t) => {
  const { host, page } = await openTable(t);
  for (const language of ["en", "es"]) {
    await page.goto(`${host.url}/cards/${language}/w`);
    const [back, all] = await page.evaluate(() =>
      [".back", "body"].map((it) => document.querySelector(it).innerText.match(/\S+/g).length),
    );
    const pixels = await page.evaluate(() =>
      Math.min(...[...document.body.querySelectorAll("*")].map((it) => parseFloat(getComputedStyle(it).fontSize))),
    );
    assert.ok(
      back <= 150 && all - back <= 150 && pixels >= 13.3,
      `${language}: ${all - back} and ${back} words, at ${pixels} pixels`,
    );
    for (const format of ["A4", "Letter"])
      assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 2, format);
  }
});
