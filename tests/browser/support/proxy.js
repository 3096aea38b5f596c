// nginx on loopback, in front of the guests' port. It buffers every reply, whatever the daemon asks, as some tunnels do.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { find } from "./browser.js";
import { freePort, until } from "./host.js";

export class Proxy {
  url = "";
  #folder = mkdtempSync(join(tmpdir(), "rlyeh-proxy-"));
  /** @type {import("node:child_process").ChildProcess | null} */
  #process = null;

  /**
   * Starts it, at a new address each time.
   * @param {string} upstream
   */
  async start(upstream) {
    const address = `127.0.0.1:${await freePort()}`;
    const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
    const settings = `daemon off; master_process off; pid nginx.pid; error_log errors.log; events {}
      http { access_log access.log combined; ${scratch.join(" ")}
        server { listen ${address};
          location / { proxy_pass http://${upstream}; proxy_ignore_headers X-Accel-Buffering;
            proxy_set_header Host table.example; proxy_set_header X-Forwarded-For $remote_addr; } } }`;
    writeFileSync(join(this.#folder, "nginx.conf"), settings);
    const options = ["-p", this.#folder, "-c", "nginx.conf", "-e", "errors.log"];
    this.#process = spawn(find("nginx", "NGINX"), options, { stdio: "inherit" });
    this.url = `http://${address}`;
    await until(() => fetch(this.url).catch(() => null), "nginx to listen");
    return this;
  }

  /** Each request's address and `Referer`, and its errors. */
  get logs() {
    return ["access.log", "errors.log"].map((name) => readFileSync(join(this.#folder, name), "utf8")).join("");
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async close() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }
}
