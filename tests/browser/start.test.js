// Starting the page: where it works, and what it says where it cannot.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { PLATE, link, shownEstimate } from "./support/cases.js";
import { DIST, SINGLE_FILE, newPage, openSite, serveFor, visit } from "./support/index.js";

test("the site works from a sub-path, under its policy sent as a header", async (t) => {
  const [, policy] = (await readFile(join(DIST, "site/index.html"), "utf8")).match(
    /Policy" content="(.*?)"/,
  );
  assert.doesNotMatch(policy, /'unsafe-|\*|https?:/);
  const server = await serveFor(t, {
    base: "/guides/frp%20v2/",
    headers: { "content-security-policy": policy },
  });
  const { page } = await newPage(t);
  await visit(page, `${server.url}index.html${link("ebr", PLATE)}`);
  assert.match(await shownEstimate(page), /\d/);
  assert.deepEqual(
    server.requests.filter((path) => !path.startsWith("/guides/frp%20v2/")),
    [],
  );
  assert.deepEqual(
    server.requests.filter((path) => /\/(lab|views|panels|extras)-/.test(path)),
    [],
  );
});

test("the single file gives the site's result from file://, and requests nothing", async (t) => {
  const site = await openSite(t, link("ebr", PLATE));
  const { page } = await newPage(t, { offline: true });
  const requests = [];
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()),
  );
  await visit(page, SINGLE_FILE + link("ebr", PLATE));
  assert.equal(await shownEstimate(page), await shownEstimate(site.page));
  await page.locator('.offline[data-state="ready"]').waitFor();
  assert.deepEqual(requests, [SINGLE_FILE]);
});

test("the single file carries the guide, which leads to its jobs", async (t) => {
  const { page } = await newPage(t, { offline: true });
  await visit(page, SINGLE_FILE);
  await page.locator('a[href="guide.html"]').first().click();
  const guide = page.getByRole("dialog", { name: "Guide" });
  await guide.locator('a[href^="#/nsm"]').first().click();
  await guide.waitFor({ state: "hidden" });
  await page.waitForURL(/#\/nsm/);
  assert.match(await shownEstimate(page), /\d/);
});

test("a browser without SIMD is told which versions it needs", async (t) => {
  const server = await serveFor(t);
  for (const [url, disable] of [
    [server.url, () => (WebAssembly.validate = () => false)],
    [SINGLE_FILE, () => (WebAssembly.validate = () => false)],
    [server.url, () => delete window.WebAssembly],
  ]) {
    const { page } = await newPage(t);
    await page.addInitScript(disable);
    await page.goto(url);
    assert.match(
      await page.getByRole("alert").textContent(),
      /SIMD.*Safari 16\.4, Chrome or Edge \d+, Firefox \d+/,
    );
  }
});

test("a missing module gets a message", async (t) => {
  const server = await serveFor(t, {
    intercept: (path, response) => path.endsWith(".wasm") && response.writeHead(404).end(),
  });
  const { page } = await newPage(t);
  await page.goto(server.url);
  assert.match(await page.getByRole("alert").textContent(), /could not load .*\.wasm.*404/);
});

test("without JavaScript the page says that it needs it", async (t) => {
  const { page } = await newPage(t, { javaScriptEnabled: false });
  await page.goto((await serveFor(t)).url);
  assert.match(await page.locator("noscript p").textContent(), /needs JavaScript/);
});
