// What a first visit downloads.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { shownEstimate } from "./cases.js";

export const SIZE_LIMIT = 750_000;

/** The gzipped size of each file that a fresh `page` asks `server` for, until it shows a result and falls idle. */
export async function firstVisit(page, server) {
  await page.goto(server.url, { waitUntil: "networkidle" });
  await shownEstimate(page);
  const size = async (path) => [
    path,
    gzipSync(await readFile(join(server.root, path.replace(/\/$/, "/index.html")))).length,
  ];
  const files = Object.fromEntries(await Promise.all(server.requests.map(size)));
  return { files, total: Object.values(files).reduce((a, b) => a + b) };
}
