// The one file as a real board's host, through a stand-in for Web Serial.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { GO, OTHER_GO, PAUSE } from "./support/board.js";
import { Daemon, PROGRAM, ROOT } from "./support/daemon.js";
import { openDesk, tab, told } from "./support/desk.js";
import { until } from "./support/host.js";
import { ONE_FILE, OneFile } from "./support/one-file.js";
import { button, heading, openOneFile, position, shows } from "./support/table.js";
import { Device } from "./support/usb.js";

/** No landing can touch these pieces, one of the rooks can always mate, and no roll leaves Cthulhu where he is. */
const [, NEAR_MATE] = position({ h1: "sK", d14: "sR", e2: "sR", k2: "sR", h15: "nK", a8: "@" });
const [, KINGS] = position({ h1: "sK", e2: "sP", h15: "nK", e14: "nP", a8: "@" });
const CLOCKS = Array(4).fill({ base_seconds: 600, increment_seconds: 0 });

async function playing(t, game = { position: KINGS }, kind = "virtual") {
  const desk = await openDesk(t, kind);
  desk.usb.plug(desk.board);
  await desk.connect();
  await desk.start(game);
  await tab(desk.page, "Play");
  return desk;
}

/** Presses GO, and lands Cthulhu where the host says that the dice want him. */
async function land(board, host) {
  const { actions, state } = await host.get("/api/game");
  const from = Object.keys(state.pieces).find((square) => state.pieces[square] === "@");
  if (!(await host.get("/api/live")).roll) await board.press([GO]);
  const isOver = async () => (await host.get("/api/game")).actions.length > actions.length;
  let roll;
  await until(async () => (roll = (await host.get("/api/live")).roll) || isOver(), "the roll");
  if (roll && roll.square !== from) await board.play(from + roll.square);
  await until(isOver, "the landing");
  return (await host.get("/api/game")).actions.at(-1);
}

// They mostly wait, for hands and for the link's timers.
describe("a board on Web Serial", { concurrency: 3 }, () => {
  test("the real firmware plays a game to mate, with lights, dice, clocks, a computer and a trace", async (t) => {
    const game = { position: NEAR_MATE, time_controls: CLOCKS, computers: [null, null, "beginner", null] };
    const { page, host, board, live, atRest } = await playing(t, game, "emulated");
    await board.set(["h1"], false);
    await shows(page, "g1", "light", "move");
    await live(({ running }) => running === "s", "South's clock to run");
    await board.set(["g1"], true, 500);
    await live(({ advice }) => advice?.computer, "the computer's move");
    const reply = (await host.get("/api/live")).advice.action;
    await board.play(reply);
    await heading(page, "Cthulhu stirs");
    const landing = await land(board, host);
    await atRest();
    const mate = landing[1] === "e" ? "k2k15" : "e2e15";
    await board.play(mate);
    const actions = ["h1g1", reply, landing, mate];
    await host.expectActions(actions);
    await heading(page, "South wins");

    const { id } = await host.get("/api/game");
    const text = async (format) => (await host.fetch(`/api/games/${id}/export/${format}`)).text();
    assert.doesNotMatch(await text("pgn"), /BoardRolls/);
    const files = new Daemon();
    t.after(() => files.close());
    const replayed = execFileSync(PROGRAM, ["replay", files.write("game.trace", await text("trace"))]);
    assert.deepEqual(String(replayed).trim().split("\n"), actions);
  });

  test("a cable pulled in mid-frame, an overrun, a reload and a second tab lose and double nothing", async (t) => {
    const { page, host, usb, board, atRest, openTab } = await playing(t);
    const say = board.say.bind(board);
    board.say = (bytes) => {
      if (!bytes.length) return;
      say(bytes.slice(0, bytes.indexOf(0, 2) - 1));
      usb.unplug(board);
      board.say = say;
    };
    await board.play("h1g1");
    await told(page, "The board is no longer connected");
    usb.plug(board);
    await host.expectActions(["h1g1"]);

    const { opened } = board;
    board.fail("BufferOverrunError");
    await board.play("h15g15");
    await host.expectActions(["h1g1", "h15g15"]);
    assert.equal(board.opened, opened);
    board.fail("UnknownError");
    await until(() => board.opened > opened, "the port to be opened again");
    await atRest();

    const { square } = await host.post("/api/roll");
    await page.reload();
    await atRest();
    assert.equal(await land(board, host), `@${square}`);

    const second = await openTab(ONE_FILE);
    await told(page, "open in another tab");
    await until(() => board.holder === second, "the second tab to have the port");
    await board.play("g1f1");
    await new OneFile(second).expectActions(["h1g1", "h15g15", `@${square}`, "g1f1"]);
    assert.equal(usb.prompts, 1);
  });

  test("a board that hangs is not taken for another device", async (t) => {
    const { page, host, board } = await playing(t);
    board.say = () => {};
    await told(page, "The board has stopped answering");
    delete board.say;
    await board.play("h1g1");
    await host.expectActions(["h1g1"]);
  });

  test("a hidden tab keeps the link and the clocks, and a laptop that slept catches up", async (t) => {
    const { page, host, board, live, profile } = await playing(t, { position: KINGS, time_controls: CLOCKS });
    await page.evaluate(() => {
      const { setTimeout } = globalThis;
      globalThis.setTimeout = (work, millis, ...rest) => setTimeout(work, Math.max(millis, 60_000), ...rest);
      globalThis.unhide = () => (globalThis.setTimeout = setTimeout);
    });
    // Nothing is asked of the page meanwhile, since that would wake it.
    let pings = 0;
    const hear = board.hear.bind(board);
    board.hear = (bytes) => (pings++, hear(bytes));
    await until(() => pings >= 4, "the host to go on speaking");
    await page.evaluate("unhide()");
    await board.play("h1g1");
    await live(({ running }) => running === "n", "North's clock to run");

    const session = await profile.newCDPSession(page);
    await session.send("Debugger.enable");
    const paused = new Promise((resolve) => session.once("Debugger.paused", resolve));
    await session.send("Debugger.pause");
    await paused;
    board.isHurried = true;
    await board.wait(6000);
    await board.play("h15g15");
    await board.press([GO]);
    board.isHurried = false;
    await session.send("Runtime.evaluate", { expression: "Date.now = ((now) => () => now() + 3_600_000)(Date.now)" });
    await session.send("Debugger.disable");
    await told(page, "This computer was asleep");
    await live(({ link, roll }) => link.in_step && roll, "the board's own roll");
    const landing = await land(board, host);
    await host.expectActions(["h1g1", "h15g15", landing]);
    assert.ok((await host.get("/api/live")).clocks[2] > 500);
  });

  test("a port that another program holds is taken once it is free, and the games come home once", async (t) => {
    const { page, host, usb, board, connect, atRest } = await openDesk(t);
    await host.post("/api/games", { players: 2, time_controls: CLOCKS });
    const moves = ["c2c3", "d2d3", "e2e3"];
    board.isHurried = true;
    await board.set(Object.keys((await host.get("/api/game")).state.pieces), true, 1000);
    for (const [index, move] of moves.entries()) {
      await board.press([GO]);
      await board.play(move);
      if (index === moves.length - 1) break;
      await board.press([PAUSE], 2300);
      await board.press([GO, OTHER_GO], 1300);
      await board.play(move.slice(2) + move.slice(0, 2));
    }
    await board.restart();
    [board.isHurried, board.holder] = [false, "program"];
    usb.plug(board);
    await connect();
    await told(page, "The board’s port cannot be opened");
    board.release();
    await told(page, "3 games have come from the board");
    await host.expectActions(["e2e3"]);
    assert.deepEqual((await host.get("/api/live")).clocks, [null, null, null, null]);

    await page.reload();
    await atRest();
    await until(async () => !(await host.get("/api/live")).link.fetching, "the board's games to be compared");
    const { games } = await host.get("/api/games");
    const lists = games
      .filter(({ actions }) => actions)
      .map(async ({ id }) => (await host.fetch(`/api/games/${id}/export/actions`)).text());
    assert.deepEqual(
      (await Promise.all(lists)).map((list) => list.trim().split("\n").at(-1)),
      moves.toReversed(),
    );

    await button(page, "Use the virtual board").click();
    await until(() => !board.holder, "the port to be free");
    await host.atRest();
    await host.expectActions(["e2e3"]);
    await connect();
    await atRest();
    assert.equal(usb.prompts, 1);
  });

  test("a board that goes from the daemon to a browser and back leaves the same game in both", async (t) => {
    const { page, host, usb, board, connect, atRest } = await openDesk(t);
    const pi = new Daemon();
    t.after(() => pi.close());
    board.atTerminal = true;
    await board.set(["h1", "e2", "h15", "e14", "a8"], true);
    await pi.start("--port", board.terminal, "--position", KINGS);
    await until(async () => (await pi.get("/api/live")).board.at_rest, "the board to rest");
    await board.play("h1g1", "h15g15");
    await pi.expectActions(["h1g1", "h15g15"]);
    await land(board, pi);

    board.atTerminal = false;
    usb.plug(board);
    await connect();
    await atRest();
    await host.post("/api/game/settings", { hints: ["coach", "legal", "off", "legal"] });
    await host.post("/api/board/settings", { brightness: 35 });
    await board.play("g1g2");
    await tab(page, "Play");
    await heading(page, "North to move");
    await button(page, "Undo").click();
    await shows(page, "g1", "light", "put");
    await board.play("g2g1");
    await tab(page, "Table");
    await atRest();
    await board.play("g1f1", "g15f15");
    await page.locator(".demand").getByText("GO").waitFor();
    await land(board, host);

    usb.unplug(board);
    board.atTerminal = true;
    await board.restart();
    const here = await host.get("/api/game");
    await pi.expectActions(here.actions);
    const there = await pi.get("/api/game");
    for (const field of ["id", "moves", "hints", "dice"]) assert.deepEqual(there[field] ?? field, here[field]);
    for (const end of [pi, host])
      assert.doesNotMatch(await (await end.fetch(`/api/games/${here.id}/export/pgn`)).text(), /BoardRolls/);
    assert.equal((await pi.get("/api/board/settings")).brightness, 35);
  });

  test("another device is left alone, and a board is found after it", async (t) => {
    const { page, usb, board, connect, live } = await openDesk(t);
    const [printer, gadget] = [new Device({ usbVendorId: 0x2341, usbProductId: 0x43 }), new Device()];
    const chatter = setInterval(() => gadget.hear([0]), 20);
    t.after(() => clearInterval(chatter));
    usb.granted.add(printer);
    usb.plug(printer);
    await connect();
    await page.getByText("No board was chosen").waitFor();
    usb.plug(gadget);
    await connect();
    await told(page, "That device does not answer as a board");
    await until(() => !usb.granted.has(gadget), "the grant to be given back");
    usb.plug(board);
    await button(page, "Connect a board").first().click();
    await live(({ link }) => link.in_step, "the board to answer");
    assert.deepEqual([printer.opened, gadget.opened, gadget.holder], [0, 1, null]);
  });

  test("release 1's firmware is updated, and a second update keeps the game and the settings", async (t) => {
    const { page, host, usb, board, connect, start, atRest } = await openDesk(t);
    const lines = readFileSync(join(ROOT, "tests/samples/link-v1.hex"), "utf8").split("\n");
    const frame = (start) => Buffer.from(lines.find((line) => line.startsWith(start)).split(" ")[1], "hex");
    const old = Object.assign(new Device(), { hasSerialNumber: false });
    old.hear = (bytes) =>
      Buffer.from(bytes).includes(frame("to-board 000608")) ? usb.unplug(old) : old.say([...frame("to-host 0001")]);
    usb.plug(old);
    await connect();
    await told(page, "The board’s firmware is older");
    await button(page, "Update the firmware").first().click();
    await page.getByText("The board has restarted, and waits").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save rlyeh.uf2").click()]);
    assert.equal(download.suggestedFilename(), "rlyeh.uf2");
    assert.ok(readFileSync(await download.path()).equals(readFileSync(join(ROOT, "target/firmware/rlyeh.uf2"))));
    usb.plug(board);
    await button(page, "Connect a board").last().click();
    await page.getByText("The board now runs firmware").waitFor();

    await start({ position: KINGS });
    await board.play("h1g1");
    await host.post("/api/board/settings", { brightness: 35 });
    await button(page, "Update the firmware").click();
    await until(() => board.inBootloader, "the board to restart");
    usb.unplug(board);
    await page.getByText("Save rlyeh.uf2").waitFor();
    await board.restart();
    usb.plug(board);
    await page.getByText("The board now runs firmware").waitFor();
    await atRest();
    await host.expectActions(["h1g1"]);
    assert.equal((await host.get("/api/board/settings")).brightness, 35);
  });

  test("a new Pico is guided to its first firmware, and then brought up", async (t) => {
    const { page, host, usb, board } = await openDesk(t);
    await tab(page, "Board");
    await button(page, "Install on a new Pico").click();
    await page.getByText("Hold its BOOTSEL button").waitFor();
    usb.plug(board);
    await button(page, "Connect a board").last().click();
    await page.getByText("The board now runs firmware").waitFor();
    await until(async () => (await host.get("/api/live")).link.in_step, "the board to take the game");
    await button(page, "Start the bring-up").click();
    await page.getByText("Step 1 of 5").waitFor();
    await board.set(["h2"], true);
    await page.locator('[data-switch="h2"].closed').waitFor();
  });

  test("a browser with no Web Serial says so, and points to the program", async (t) => {
    const { page } = await openOneFile(t, (profile) => profile.addInitScript("delete Navigator.prototype.serial"));
    await tab(page, "Board");
    await page.getByText(/it has no Web Serial.*download the rlyeh program/).waitFor();
    assert.equal(await button(page, "Connect a board").count(), 0);
  });
});
