// The offline copy and its updates. "Offline" here means that the server has stopped.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { PLATE, link, shownEstimate } from "./support/cases.js";
import {
  DIST,
  ROOT,
  assertAccessible,
  eventually,
  newPage,
  screenshot,
  serveFor,
  visit,
} from "./support/index.js";

const CASE = link("ebr", PLATE);
// Another build of the site, from `cargo bundle next`. No module of it has the same bytes.
const NEXT_SITE = join(ROOT, "target/next-site");

const sign = (page, state) => page.locator(`.offline[data-state="${state}"]`).waitFor();
const updateButton = (page) => page.getByRole("button", { name: "Update and reload" });
const runningVersion = (page) => page.locator("html").getAttribute("data-version");
const cacheNames = (page) => page.evaluate(() => caches.keys());
const returnToFront = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
const sendHtml = (response) =>
  response.writeHead(200, { "content-type": "text/html" }).end("<h1>Sign in</h1>");

async function open(t, options) {
  const server = await serveFor(t, { base: "/tools/bondline/", ...options });
  return { server, ...(await newPage(t, { serviceWorkers: "allow" })) };
}

async function openAndStore(t) {
  const opened = await open(t);
  await visit(opened.page, opened.server.url + CASE);
  await sign(opened.page, "ready");
  return opened;
}

/** Closes the tab and opens the site in a new one. */
async function reopen(page, url) {
  const context = page.context();
  await page.close();
  const fresh = await context.newPage();
  await visit(fresh, url + CASE);
  return fresh;
}

async function versionOf(site) {
  return (await readFile(join(site, "index.html"), "utf8")).match(/data-version="(\w+)"/)[1];
}

/** Replaces the site by the next build, and returns the version that it had. */
async function publishNext(server) {
  const old = await versionOf(server.root);
  server.root = NEXT_SITE;
  return old;
}

/** Opens a view, whose code is only loaded now. */
async function openView(page, name) {
  await page.locator(`nav a[href*="/${name}"]`).click();
  await page.locator(`.card.${name}`).first().waitFor();
}

test("after one visit the page opens with the server stopped, with every module at hand", async (t) => {
  const { server, page } = await openAndStore(t);
  const online = await shownEstimate(page);
  const modules = server.requests.filter((path) => path.includes("/assets/"));
  assert.ok(modules.some((path) => /lab-\w+\.wasm/.test(path)));
  await server.stop();
  for (const url of [server.url, `${server.url}index.html?from=home`]) {
    const fresh = await page.context().newPage();
    await visit(fresh, url + CASE);
    assert.equal(await shownEstimate(fresh), online);
    await sign(fresh, "ready");
    assert.ok(
      await fresh.evaluate(
        async (paths) => (await Promise.all(paths.map((p) => fetch(p)))).every((r) => r.ok),
        modules,
      ),
    );
  }
});

test("the guide opens with the server stopped, and leads to its jobs", async (t) => {
  const { server, page } = await openAndStore(t);
  await server.stop();
  await page.goto(`${server.url}guide.html`);
  await assertAccessible(page);
  await screenshot(page, "guide");
  await page.locator('a[href^="./#/nsm"]').first().click();
  assert.match(await shownEstimate(page), /\d/);
  assert.match(page.url(), /#\/nsm/);
});

test("the page can be installed", async (t) => {
  const { context, page, server } = await openAndStore(t);
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { icons, display, start_url } = JSON.parse(data);
  assert.deepEqual([display, new URL(start_url, server.url).href], ["standalone", server.url]);
  for (const { src, sizes } of icons) {
    const png = await readFile(join(DIST, "site", src));
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("an update waits for consent, even after every tab was closed", async (t) => {
  const { server, page } = await openAndStore(t);
  const estimate = await shownEstimate(page);
  const old = await publishNext(server);
  await returnToFront(page);
  await updateButton(page).waitFor();
  await server.stop();
  const fresh = await reopen(page, server.url);
  assert.equal(await runningVersion(fresh), old);
  await openView(fresh, "sweep");
  await Promise.all([fresh.waitForEvent("load"), updateButton(fresh).click()]);
  await sign(fresh, "ready");
  assert.equal(await runningVersion(fresh), await versionOf(NEXT_SITE));
  assert.notEqual(await runningVersion(fresh), old);
  assert.equal(await shownEstimate(fresh), estimate);
  await openView(fresh, "working");
  assert.equal(await updateButton(fresh).count(), 0);
  assert.equal((await cacheNames(fresh)).length, 1);
});

for (const [fault, answer] of Object.entries({
  "is cut off midway": (response) =>
    response.writeHead(200, { "content-length": 9999 }).write("\0asm", () => response.destroy()),
  "gets HTML for its module": sendHtml,
})) {
  test(`an update that ${fault} leaves the old version whole`, async (t) => {
    const { server, page } = await openAndStore(t);
    const old = await publishNext(server);
    let spoilt = false;
    server.intercept = (path, response) =>
      /bondline-\w+\.wasm/.test(path) && (answer(response), (spoilt = true));
    await returnToFront(page);
    await eventually(async () => {
      assert.ok(spoilt);
      assert.equal(
        await page.evaluate(async () => (await navigator.serviceWorker.ready).installing),
        null,
      );
    });
    await server.stop();
    const fresh = await reopen(page, server.url);
    await sign(fresh, "ready");
    assert.equal(await runningVersion(fresh), old);
    assert.match(await shownEstimate(fresh), /\d/);
    assert.equal(await updateButton(fresh).count(), 0);
    assert.equal((await cacheNames(fresh)).length, 1);
  });
}

test("HTML in place of the module gives a message, and nothing is cached", async (t) => {
  const { server, page } = await open(t, {
    intercept: (path, response) => path.endsWith(".wasm") && sendHtml(response),
  });
  await page.goto(server.url);
  assert.match(
    await page.getByRole("alert").textContent(),
    /sent a web page .* in place of WebAssembly/,
  );
  assert.deepEqual(await cacheNames(page), []);
  server.intercept = undefined;
  await sign(await reopen(page, server.url), "ready");
});

test("the sign does not say ready while one file is missing from the host", async (t) => {
  const { server, page } = await open(t, {
    intercept: (path, response) => /lab-\w+\.wasm/.test(path) && sendHtml(response),
  });
  await visit(page, server.url + CASE);
  await sign(page, "missing");
  assert.deepEqual(await cacheNames(page), []);
});

test("the sign follows an eviction, and the copy comes back with the server", async (t) => {
  const { server, page } = await openAndStore(t);
  await server.stop();
  await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    await cache.delete((await cache.keys()).find((request) => request.url.endsWith(".wasm")));
  });
  await returnToFront(page);
  await sign(page, "missing");
  await server.restart();
  await returnToFront(page);
  await sign(page, "ready");
  await server.stop();
  assert.match(await shownEstimate(await reopen(page, server.url)), /\d/);
});

test("with storage denied the page calculates, and does not claim to be ready", async (t) => {
  const { server, page } = await open(t);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
      Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  });
  await visit(page, server.url + CASE);
  assert.match(await shownEstimate(page), /\d/);
  await sign(page, "missing");
});
