// What other people, and a second click, can do to a game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./support/host.js";
import { MIDDLE_GAME, button, click, heading, openTable, playRound, testBoth } from "./support/table.js";

const ACTIONS = MIDDLE_GAME.trim().split("\n");
const imported = async (host, text = MIDDLE_GAME) => (await host.post("/api/games/import", text)).ids[0];

testBoth("playing on from a review branches that game, whichever is on the board by then", async (t) => {
  const { host, page } = await openTable(t);
  const [reviewed, other] = [await imported(host, `${MIDDLE_GAME}draw\n`), await imported(host)];
  await page.goto(`${host.url}#/review/${reviewed}`);
  await page.getByRole("slider").fill("10");
  await button(page, "Play on from here").click();
  await host.post(`/api/games/${other}/resume`);
  await page.getByRole("dialog").getByRole("button", { name: "Play on from here" }).click();
  await host.expectActions(ACTIONS.slice(0, 10));
  const lengths = [reviewed, other].map(async (id) => (await host.get(`/api/games/${id}`)).actions.length);
  assert.deepEqual(await Promise.all(lengths), [ACTIONS.length + 1, ACTIONS.length]);
});

testBoth("a dialog that was opened for one game does nothing to the next", async (t) => {
  const { host, page } = await openTable(t);
  await button(page, "Resign, draw…").click();
  await host.post("/api/games", { players: 2, names: ["Bea", "", "", ""] });
  await page.locator("h1", { hasText: "Bea to move" }).waitFor();
  await button(page, "South resigns").click();
  await page.getByText("Things changed meanwhile").waitFor();
  assert.deepEqual((await host.get("/api/game")).actions, []);
});

testBoth("undo says how far it goes, acts once on a double click, and can be redone", async (t) => {
  const { host, page } = await openTable(t);
  await playRound(page);
  await page.getByText("Undo takes back Sh14-h12, of round 1.").waitFor();
  await button(page, "Undo").dblclick({ delay: 100 });
  await button(page, "Redo").click();
  await heading(page, "Cthulhu stirs");
  await host.expectActions(["h2h4", "h14h12"]);

  const computers = ["West", "North", "East"].map((army) => `[${army}Computer "club"]`).join("\n");
  const tail = "b8d8 h14h12 n8l8 @c3 {[%dice 1111]} d8e8 h12h11 l8k8";
  await host.post(`/api/games/${await imported(host, `${computers}\nresign-s ${tail}`)}/resume`);
  await page.getByText("Undo takes back 8 actions").waitFor();
  await button(page, "Undo").click();
  await button(page, "Take them all back").click();
  await button(page, "Redo 8 actions").click();
  await until(async () => (await host.get("/api/game")).actions.length === 8, "the redo");
});

testBoth("the library and a review follow changes made elsewhere, and a double click deletes one game", async (t) => {
  const { host, page } = await openTable(t);
  await page.goto(`${host.url}#/library`);
  await page.getByText("No games here.").waitFor();
  for (let count = 0; count < 5; count++) await imported(host, `[Event "${count}"] ${MIDDLE_GAME}`);
  await page.getByText("Games: 5").waitFor();
  await button(page, "Delete").first().click();
  await page.getByText("Games: 4").waitFor();
  await button(page, "Delete").first().dblclick({ delay: 150 });
  await page.getByLabel("Deleted games").check();
  await button(page, "Remove these 2 for good").click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove for good" }).click();
  await page.getByText("No games here.").waitFor();
  assert.equal((await host.get("/api/games")).games.filter(({ actions }) => actions).length, 3);

  await page.goto(`${host.url}#/review/${(await host.get("/api/game")).id}`);
  await page.getByText("Nothing has been played yet.").waitFor();
  await host.post("/api/virtual/lift", { square: "h2" });
  await host.post("/api/virtual/drop", { square: "h4" });
  await page.getByText("1. South: Sh2-h4").waitFor();
});

test("a damaged journal is told when it is imported, and in its review", async (t) => {
  const { host, page } = await openTable(t);
  await click(page, "h2", "h4");
  await host.expectActions(["h2h4"]);
  const { id } = await host.get("/api/game");
  const journal = Buffer.from(await (await host.fetch(`/api/games/${id}/export/journal`)).arrayBuffer());
  journal.fill(0, journal.length - 30);
  await page.goto(`${host.url}#/library`);
  await page.locator("input[type=file]").setInputFiles({ name: "a.journal", mimeType: "text/plain", buffer: journal });
  await page.getByText(/A game’s file is damaged. .*bytes cannot be read/).waitFor();
  host.write(`games/${id}.journal`, journal);
  await page.goto(`${host.url}#/review/${id}`);
  await page.locator(".table .callout", { hasText: "bytes cannot be read" }).waitFor();
});

test("a device asks to be let in, a paired page admits it, lists it and revokes it", async (t) => {
  const { host, page, openAnother } = await openTable(t, { settings: "trust_loopback = false" });
  await page.goto(host.link);
  const stranger = await openAnother();
  await button(stranger, "Pause").click();
  await button(stranger, "Ask to be let in").click();
  const [number] = (await stranger.getByText("Your number is").innerText()).match(/\d{4}/);
  await page.getByText(`shows the number ${number}`).waitFor();
  await page.getByRole("link", { name: "Board" }).click();
  await button(page, "Let it in").click();
  await heading(stranger, "Paused");

  await page.locator(".device").nth(1).getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await page.locator(".device").nth(1).waitFor({ state: "detached" });
  await button(stranger, "Resume").click();
  await button(stranger, "Ask to be let in").waitFor();
});
