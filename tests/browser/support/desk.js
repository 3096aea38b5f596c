// A laptop with the one file open and a USB socket, and a board beside it.

import { Board } from "./board.js";
import { until } from "./host.js";
import { button, openOneFile } from "./table.js";
import { Usb } from "./usb.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, name: string) => Promise<void>} */
export const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** @type {(page: Page, words: string) => Promise<void>} Waits for a banner. */
export const told = (page, words) => page.locator("#banners").getByText(words).waitFor();

/**
 * @param {import("node:test").TestContext} test
 * @param {"virtual" | "emulated"} kind
 */
export async function openDesk(test, kind = "virtual") {
  const [usb, board] = [new Usb(), new Board(kind)];
  test.after(() => board.close());
  const opened = await openOneFile(test, (profile) => usb.install(profile));
  const { page, host } = opened;
  const connect = async () => {
    await tab(page, "Board");
    await button(page, "Connect a board").last().click();
  };
  /** @type {(holds: (live: any) => unknown, what: string) => Promise<void>} */
  const live = (holds, what) =>
    until(async () => holds(await host.get("/api/live")), what).catch(async (error) => {
      const said = await page.locator("#banners, #toasts").allInnerTexts();
      throw new Error(`${error.message}; the page says ${said}; ${JSON.stringify((await host.get("/api/live")).link)}`);
    });
  const atRest = () => live(({ hand, link, board }) => !hand && link.in_step && board.at_rest, "the board to rest");
  /** @param {object} game Starts it, and sets its pieces up. */
  const start = async (game) => {
    await live(({ hand, link }) => !hand && link.in_step, "the board to answer");
    await host.post("/api/games", game);
    await board.set(Object.keys((await host.get("/api/game")).state.pieces), true);
    await atRest();
  };
  return { ...opened, usb, board, connect, live, atRest, start };
}
