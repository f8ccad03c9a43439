// What every browser test needs: a browser, a page that is watched for faults, and a few checks.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launch } from "./chromium.js";
import { DIST, ROOT, serve } from "./server.js";

export { DIST, ROOT, serve };
export const SINGLE_FILE = pathToFileURL(join(DIST, "bondline.html")).href;
const PATIENCE_MS = Number(process.env.BONDLINE_PATIENCE_MS ?? 30_000);

let browser;
after(async () => (await browser)?.close());

/** A server that stops when the test `t` ends. */
export async function serveFor(t, options) {
  const server = await serve(options);
  t.after(server.stop);
  return server;
}

/**
 * A blank page in a fresh profile. `options` are those of Playwright's `newContext`; service
 * workers are blocked unless they allow them. The test fails on an uncaught error, a panic, a
 * breach of the content security policy or a request that leaves loopback, unless it takes
 * these out of `faults`.
 */
export async function newPage(t, options = {}) {
  const defaults = { serviceWorkers: "block", viewport: { width: 1180, height: 820 } };
  const context = await (await (browser ??= launch())).newContext({ ...defaults, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "console",
    (line) => /panicked|Content Security Policy/.test(line.text()) && faults.push(line.text()),
  );
  context.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()))
      faults.push(`Requested ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return { page: await context.newPage(), context, faults };
}

/** Goes to `url` and waits until the page has started. */
export async function visit(page, url) {
  await page.goto(url);
  await page.locator("#boot").waitFor({ state: "detached" });
}

/** The site, open at `hash`, on a server of its own. */
export async function openSite(t, hash = "", options = {}) {
  const server = await serveFor(t);
  const opened = await newPage(t, options);
  await visit(opened.page, server.url + hash);
  return { ...opened, server };
}

/** Repeats `check` until it stops throwing, and returns its value. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Fails on any violation of WCAG 2.2 AA that axe-core finds. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    ),
    [],
  );
}

/** Saves the whole page as target/screenshots/NAME.png, and returns that path. */
export async function screenshot(page, name) {
  const path = join(ROOT, "target", "screenshots", `${name}.png`);
  await page.screenshot({ path, fullPage: true });
  return path;
}
