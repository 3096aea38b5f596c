// Folds the page, its styles and the module in target/web into target/web/rlyeh.html.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const MOST_BYTES = 5_000_000;
const HERE = import.meta.dirname;
const [PAGE, OUT] = [join(HERE, "../page/files"), join(HERE, "../../target/web")];

/** @param {string} path */
function bundle(path) {
  const { outputFiles } = buildSync({
    entryPoints: [path],
    alias: { "rlyeh-wasm": join(OUT, "rlyeh_web.js"), "rlyeh-web": join(HERE, "page") },
    bundle: true,
    minify: true,
    charset: "utf8",
    // A page that is opened from disk cannot start a worker that is a module.
    format: "iife",
    logOverride: { "empty-import-meta": "silent" },
    write: false,
  });
  return outputFiles[0].text;
}

const script = bundle(join(HERE, "page/main.js"));
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "connect-src data:",
  "img-src data: blob:",
  "style-src 'unsafe-inline'",
  "base-uri 'none'",
].join("; ");
/** @type {(id: string, path: string) => string} */
const packed = (id, path) =>
  `<script id="${id}" type="application/octet-stream">${gzipSync(readFileSync(join(OUT, path)), { level: 9 }).toString("base64")}</script>`;
// Only the release's workflow knows where the downloads are.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
const scripts = [
  packed("module", "rlyeh_web_bg.wasm"),
  packed("firmware", "../firmware/rlyeh.uf2"),
  `<script id="downloads" type="text/plain">${server && repository ? `${server}/${repository}/releases` : ""}</script>`,
  `<script id="worker" type="text/plain">${bundle(join(HERE, "page/worker.js"))}</script>`,
  `<script>${script}</script>`,
];
const html = readFileSync(join(PAGE, "index.html"), "utf8")
  .replace("/icon.svg", () => `data:image/svg+xml;base64,${readFileSync(join(PAGE, "icon.svg"), "base64")}`)
  .replace(/<script.*<\/script>/, "")
  .replace("<title>", (title) => `<meta http-equiv="Content-Security-Policy" content="${policy}" />${title}`)
  .replace("</body>", (end) => scripts.join("\n") + end)
  .replace(/<link rel="stylesheet" href="(.*?)" \/>/g, (_, sheet) => `<style>${bundle(join(PAGE, sheet))}</style>`);

const bytes = Buffer.byteLength(html);
if (bytes > MOST_BYTES) throw new Error(`rlyeh.html would be ${bytes} bytes, and may be ${MOST_BYTES}`);
writeFileSync(join(OUT, "rlyeh.html"), html);
console.log(`Built target/web/rlyeh.html, of ${(bytes / 1e6).toFixed(2)} MB.`);
