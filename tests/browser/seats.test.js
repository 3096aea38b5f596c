// Friends who play from afar, behind a real reverse proxy.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LAPTOP, PHONE, square } from "./support/browser.js";
import { until } from "./support/host.js";
import { Proxy } from "./support/proxy.js";
import { button, click, heading, openProfile, openTable, position, shows } from "./support/table.js";

const NAME = '<img src=x onerror="throw 1">';
/** Nothing stands where Cthulhu can land. */
const PIECES = { c1: "sK", d1: "sR", a5: "wK", a8: "wP", m15: "nK", l15: "nP", h8: "@" };
const [, THREE] = position(PIECES).map((text) => text.replace(" sn ", " swn "));

const says = (page, text) => page.locator(".demand", { hasText: text }).waitFor();
const seat = (page, army) => page.getByRole("group", { name: army, exact: true });

async function move(page, from, to) {
  await page.locator("[data-may-move]").waitFor();
  await click(page, from);
  await page.locator(`[data-site="${to}"]:is([data-light=move], [data-light=capture])`).click();
}

async function setSwitches(host, changes) {
  for (const change of changes.split(" ")) {
    const [site, closed] = [change.slice(1), change[0] === "+"];
    await host.post("/api/virtual/switch", { square: site, closed });
    await until(async () => (await host.get("/api/live")).board.closed.includes(site) === closed, change);
  }
}

/** Saves a picture of each page, if `SCREENSHOTS` names a folder. */
async function look(name, ...pages) {
  for (const [index, page] of process.env.SCREENSHOTS ? pages.entries() : [])
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${index}.png` });
}

test("a whole game on the switches with two guests, through a takeback, a dropped line and a restart", async (t) => {
  const { host, page: owner } = await openTable(t, { serve: ["--guests", "127.0.0.1:0", "--position", THREE] });
  const [proxy, port, played] = [new Proxy(), host.guests, []];
  t.after(() => proxy.close());
  const recorded = (...actions) => (played.push(...actions), host.expectActions(played));
  await host.post("/api/games", { position: THREE, time_controls: Array(4).fill({ base_seconds: 3600 }) });
  await owner.locator('.clock[data-state="running"]').waitFor();

  /** Opens a tunnel, and gives the links that the owner's page then shows. */
  const openTunnel = async () => {
    await proxy.start(port);
    await owner.getByLabel("Public address").fill(`${proxy.url}/`);
    await button(owner, "Save").click();
    const links = () =>
      Promise.all(
        ["West", "North"].map((army) => seat(owner, army).getByRole("textbox", { name: "Link" }).inputValue()),
      );
    await until(async () => (await links()).every((link) => link.startsWith(`${proxy.url}/#/seat/`)), "the links");
    return links();
  };
  await button(owner, "Guests…").click();
  for (const [army, name] of Object.entries({ West: NAME, North: "Nuria" })) {
    await seat(owner, army).getByLabel("Name").fill(name);
    await seat(owner, army).getByRole("button", { name: "Invite a guest" }).click();
    await seat(owner, army)
      .getByRole("img", { name: `QR code of the link for ${army}` })
      .waitFor();
  }
  const links = await openTunnel();
  const [laptop, phone] = [await openProfile(t, LAPTOP), await openProfile(t, { ...PHONE, locale: "es-ES" })];
  let [west, north] = [await laptop.openTab(links[0]), await phone.openTab(links[1])];
  await seat(owner, "North").getByText("connected", { exact: true }).waitFor();
  await look("invited", owner, west, north);
  await owner.keyboard.press("Escape");
  await says(west, "The table has paused the game.");
  await button(owner, "Resume").click();
  await host.atRest();
  await north.getByText("Juegas con Norte").waitFor();
  const isBelow = async (page, one, other) =>
    (await square(page, one).boundingBox()).y > (await square(page, other).boundingBox()).y;
  assert.ok((await isBelow(west, "a8", "o8")) && (await isBelow(north, "h15", "h1")), "each has their own side");

  // South has the board's switches. While a piece is off its square, West's move has to wait.
  await setSwitches(host, "-d1 +e1");
  await recorded("d1e1");
  await says(owner, `${NAME} is choosing a move from afar.`);
  await setSwitches(host, "-h8");
  await move(west, "a5", "a4");
  await says(west, "Your move, a5 to a4, has arrived. It is waiting for the table to make it.");
  await shows(west, "a4", "light", "advice");
  assert.equal((await host.get("/api/live")).running, null);
  await recorded();
  await look("waiting", owner, west, north);
  await owner.getByRole("link", { name: "Table", exact: true }).click();
  await owner.getByText("Nuria (connected)").waitFor();
  await look("table", owner);
  await owner.goBack();
  await setSwitches(host, "+h8");
  await recorded("a5a4");

  // North's line drops, and her move is on its way while the table takes West's back.
  await says(north, "Te toca mover.");
  await north.locator("[data-may-move]").waitFor();
  await phone.profile.setOffline(true);
  await move(north, "m15", "m14");
  await says(north, "Enviando tu jugada, de m15 a m14…");
  await host.post("/api/game/undo");
  played.pop();
  await west.getByText("The table has taken play back.").waitFor();
  await host.post("/api/virtual/tidy");
  await move(west, "a5", "a6");
  await recorded("a5a6");
  await says(owner, "Nuria is to move, and is not connected.");
  await look("dropped", owner, west, north);
  await phone.profile.setOffline(false);
  await north.getByText("La posición cambió antes de que llegara").waitFor();
  await says(owner, "Nuria is choosing a move from afar.");

  // Her next move arrives, but its answer is lost, so that her page sends it again.
  await north.route("**/api/seat/move", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const repeat = north.waitForResponse("**/api/seat/move");
  await move(north, "m15", "m14");
  assert.equal((await repeat).status(), 200);
  await recorded("m15m14");
  await says(west, "Nuria rolls for Cthulhu.");
  assert.equal(await button(west, "Roll").count(), 0);
  await look("roll", owner, west, north);
  await button(north, "Tirar").click();
  await until(async () => (await host.get("/api/live")).roll, "the roll");
  const { square: landing } = (await host.get("/api/live")).roll;
  await shows(west, landing, "light", "landing");
  await setSwitches(host, `-h8 +${landing}`);
  await recorded(`@${landing}`);

  // The plug is pulled. West stays on the page, and North comes back by the same link.
  await host.kill();
  await west.getByText("The connection is lost.").waitFor();
  await north.close();
  await host.start("--guests", port);
  north = await phone.openTab(links[1]);
  await setSwitches(host, "-e1 +f1");
  await recorded("e1f1");
  await move(west, "a6", "a7");
  await recorded("a6a7");

  // The tunnel comes back under another name.
  await proxy.kill();
  await button(owner, "Guests…").click();
  const renewed = await openTunnel();
  await Promise.all([west.close(), north.close()]);
  [west, north] = [await laptop.openTab(renewed[0]), await phone.openTab(links[1].replace(/^[^#]*/, `${proxy.url}/`))];
  await owner.keyboard.press("Escape");

  await button(west, "Resign").click();
  await west.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await recorded("resign-w");
  await host.post("/api/game/offer", { army: "s", on: true });
  await button(north, "Aceptar las tablas").click();
  await recorded("draw");
  await Promise.all([heading(owner, "Draw"), heading(west, "Draw"), heading(north, "Tablas")]);
  await look("over", owner, west, north);

  await host.post("/api/games", { players: 2 });
  await Promise.all([heading(west, "No seat at this table"), heading(north, "No tienes asiento en esta mesa")]);
  await look("ended", owner, west, north);
  assert.match(proxy.logs, /GET \/api\/changes/);
  for (const link of [...links, ...renewed]) assert.ok(!proxy.logs.includes(link.split("/").at(-1)));
});

test("the owner hands a guest's seat to a computer, or takes it back", async (t) => {
  const device = { ...PHONE, locale: "es-ES" };
  const { host, page: owner } = await openTable(t, { serve: ["--guests", "127.0.0.1:0", "--players", "2"], device });
  const { openTab } = await openProfile(t, PHONE);
  await host.post("/api/seats/n/invite");
  const south = await openTab((await host.post("/api/seats/s/invite", { name: "Ana" })).link);
  await click(owner, "h2");
  await owner.getByText("Este ejército lo juega un invitado a distancia.").waitFor();
  await south.locator("[data-may-move]").waitFor();
  await click(south, "h2");
  await shows(south, "h4", "light", "move");
  await button(owner, "Invitados…").click();
  await owner.getByText("Por ahora, los enlaces solo funcionan en este ordenador.").waitFor();
  await look("phone", owner, south);
  await south.getByRole("link", { name: "Rules" }).click();
  await south.locator(".contents-list").waitFor();

  await seat(owner, "Norte").getByRole("button", { name: "Recuperar el asiento" }).click();
  await seat(owner, "Norte").getByRole("button", { name: "Invitar" }).waitFor();
  await seat(owner, "Sur").getByRole("button", { name: "Dárselo al ordenador" }).click();
  await heading(south, "No seat at this table");
  await until(async () => (await host.get("/api/game")).actions.length === 1, "the computer's move");
  await heading(await openTab(`http://${host.guests}/`), "No seat at this table");
});
