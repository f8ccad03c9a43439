// The parts that load on demand: that they arrive, and what happens when they do not.
import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import init, { explain } from "../../dist/package/bondline.js";
import { PLATE, link } from "./support/cases.js";
import { element, explainedBy } from "./support/host.js";
import { DIST, newPage, openSite, serveFor, visit } from "./support/index.js";
import { chartTable, enter, estimates, open, press, shows } from "./support/page.js";

const assets = await readdir(join(DIST, "site/assets"));
const skip = !assets.some((name) => name.startsWith("views-")) && "only a release build is split";

await init();
const byForest = explain("ebr", PLATE, { model: "forest" });
const dropping = (part) => (path, response) => path.includes(part) && response.writeHead(404).end();

test("a link to a model that is no default gives that model's result", async (t) => {
  const { page } = await openSite(t, link("ebr", { ...PLATE, model: "forest" }));
  await estimates(page, byForest.estimate);
});

test("a view that fails to load says so, and can be tried again", { skip }, async (t) => {
  const server = await serveFor(t, { intercept: dropping("views-") });
  const { page } = await newPage(t);
  await visit(page, server.url + link("ebr", PLATE));
  await open(page, "Sweep");
  await shows(page, '.pane[data-shows="true"]', /could not be loaded/);
  server.intercept = undefined;
  await press(page, "Try again");
  assert.ok((await chartTable(page, ".sweep")).length > 10);
});

test("a calculator that fails to load leaves the open case as it is", { skip }, async (t) => {
  const server = await serveFor(t, { intercept: dropping("shear-") });
  const { page } = await newPage(t);
  await visit(page, server.url + link("ebr", PLATE));
  await page.locator('a[href="#/shear"]').click();
  await shows(page, ".notices", /could not be loaded/);
  await estimates(page, explain("ebr", PLATE).estimate);
  server.intercept = undefined;
  await page.locator('a[href="#/shear"]').click();
  await page.locator('a[href="#/shear"][aria-current="page"]').waitFor();
});

test("a model that fails to load gives no other's result", { skip }, async (t) => {
  const server = await serveFor(t, { intercept: dropping("extras-") });
  const { page } = await newPage(t);
  await visit(page, server.url + link("ebr", PLATE));
  await enter(page, { model: "forest" });
  await shows(page, ".result", /could not be loaded/);
  assert.equal(await page.locator('output[name="estimate"]').getAttribute("data-value"), "");
  server.intercept = undefined;
  await enter(page, { model: "dnn" });
  await estimates(page, explain("ebr", PLATE, { model: "dnn" }).estimate);
});

test("the package's three files give a widget every model and panel", async (t) => {
  const files = ["host.html", "bondline-widget.js", "bondline.wasm", "bondline.html"];
  const settings = { calculator: "ebr", model: "forest", panels: "result explanation sweep" };
  const host = `<script type="module" src="${files[1]}"></script>${element({ ...settings, ...PLATE })}`;
  const server = await serveFor(t, {
    root: join(DIST, "package"),
    pages: { "host.html": host },
    intercept: (path, response) => !files.includes(path) && response.writeHead(404).end(),
  });
  const { page } = await newPage(t);
  await page.goto(`${server.url}host.html`);
  const { shapley } = await explainedBy(page.locator("bondline-calculator"));
  assert.deepEqual(shapley, byForest.shapley);
  assert.ok((await chartTable(page, ".sweep")).length > 10);
});
