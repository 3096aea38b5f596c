// Makes a folder for any static host from the one file: node site.js PAGE FOLDER

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const WORKER = "service-worker.js";
const [page, folder] = process.argv.slice(2);

/**
 * @param {string} text
 * @param {string} old
 * @param {string} fresh
 */
function replaced(text, old, fresh) {
  if (!text.includes(old)) throw new Error(`there is no ${old} to replace`);
  return text.replace(old, () => fresh);
}

cpSync(join(import.meta.dirname, "site"), folder, { recursive: true });
const links = '<link rel="manifest" href="manifest.json" /><link rel="apple-touch-icon" href="icon.png" />';
const html = [
  ["worker-src ", "manifest-src 'self'; worker-src 'self' "],
  ["img-src ", "img-src 'self' "],
  ["<title>", `${links}<title>`],
].reduce((text, [old, fresh]) => replaced(text, old, fresh), readFileSync(page, "utf8"));
writeFileSync(join(folder, "index.html"), html);

/** @type {(name: string) => string} */
const digest = (name) =>
  `sha256-${createHash("sha256")
    .update(readFileSync(join(folder, name)))
    .digest("base64")}`;
const names = [...readdirSync(join(import.meta.dirname, "site")).filter((name) => name !== WORKER), "index.html"];
// Some hosts redirect index.html to its folder.
const files = Object.fromEntries(names.map((name) => [name === "index.html" ? "./" : name, digest(name)]));
const worker = readFileSync(join(folder, WORKER), "utf8");
writeFileSync(join(folder, WORKER), replaced(worker, 'JSON.parse("{{files}}")', JSON.stringify(files)));
