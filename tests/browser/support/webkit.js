// WebKitGTK, the engine of Safari, by plain WebDriver. Playwright drives only its own build of WebKit.

import { spawn } from "node:child_process";

import { find } from "./browser.js";
import { freePort, until } from "./host.js";

/** @param {import("node:test").TestContext} test */
export async function openWebKit(test) {
  const port = await freePort();
  const command = ["--auto-servernum", find("WebKitWebDriver", "WEBKIT_DRIVER"), `--port=${port}`];
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", LANG: "en_GB.UTF-8" };
  const driver = spawn(find("xvfb-run", "XVFB_RUN"), command, { stdio: "ignore", detached: true, env });
  test.after(() => driver.pid && process.kill(-driver.pid));
  /** @type {(path: string, body?: object) => Promise<any>} */
  const ask = async (path, body) => {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, options)).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await until(() => ask("/status").catch(() => false), "WebKit's driver");
  const session = `/session/${(await ask("/session", { capabilities: {} })).sessionId}`;
  await ask(`${session}/window/rect`, { width: 1200, height: 900 });
  await ask(`${session}/timeouts`, { implicit: 20_000 });

  /** @type {(value: string) => Promise<string>} By XPath if it begins with a slash, and else by CSS. */
  const waitFor = async (value) => {
    const found = await ask(`${session}/element`, { using: value[0] === "/" ? "xpath" : "css selector", value });
    return Object.values(found)[0];
  };
  return {
    waitFor,
    /** @param {string} url */
    goto: (url) => ask(`${session}/url`, { url }),
    reload: () => ask(`${session}/refresh`, {}),
    /** @param {string} script The body of a function. */
    run: (script) => ask(`${session}/execute/sync`, { script, args: [] }),
    screenshot: async () => Buffer.from(await ask(`${session}/screenshot`), "base64"),
    /** @param {...string} targets */
    async click(...targets) {
      for (const target of targets) await ask(`${session}/element/${await waitFor(target)}/click`, {});
    },
  };
}
