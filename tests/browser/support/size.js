// What a first visit downloads.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { shownEstimate } from "./cases.js";

/** The gzipped size of each file that `server` is asked for while `visit` runs, and their sum. */
async function downloadDuring(server, visit) {
  const earlier = server.requests.length;
  await visit();
  const files = {};
  for (const path of server.requests.slice(earlier)) {
    const name = path.slice(1) || "index.html";
    if (name === "favicon.ico") continue;
    files[name] = gzipSync(server.pages[name] ?? (await readFile(join(server.root, name)))).length;
  }
  return { files, total: Object.values(files).reduce((a, b) => a + b) };
}

/** What a fresh `page` fetches until it shows the result of `calculator` and falls idle. */
export function pageDownload(page, server, calculator) {
  return downloadDuring(server, async () => {
    await page.goto(`${server.url}#/${calculator}`);
    await shownEstimate(page);
    await page.waitForLoadState("networkidle");
  });
}

/** The same for a widget with its usual panels, from the site or the package that `server` has. */
export function widgetDownload(page, server, calculator) {
  server.pages["host.html"] = `<script type="module" src="bondline-widget.js"></script>
    <bondline-calculator calculator="${calculator}"></bondline-calculator>`;
  return downloadDuring(server, async () => {
    await page.goto(`${server.url}host.html`);
    await page.waitForFunction(() => document.querySelector("bondline-calculator").result?.shapley);
    await page.waitForLoadState("networkidle");
  });
}
