// What the first release stored opens whole.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, openSite, visit } from "./support/index.js";
import { enter, estimate, estimates, holds, open, press, shows } from "./support/page.js";
import { downloaded, importFile, lists } from "./support/projects.js";

const read = (path) => readFile(join(ROOT, path));
const RECORDS = JSON.parse(await read("www/cases/samples/storage-1.json"));
const MODEL = [...(await read("tests/samples/models-v1/linear.bondline"))];

function store([records, model]) {
  localStorage.clear();
  for (const [key, record] of Object.entries(records))
    localStorage.setItem(key, JSON.stringify(record));
  return new Promise((done) => {
    const request = indexedDB.open("bondline", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("models");
    request.onsuccess = () => {
      const transaction = request.result.transaction("models", "readwrite");
      transaction.objectStore("models").put(new Uint8Array(model), "linear@52324398");
      transaction.oncomplete = done;
    };
  });
}

async function openStored(t) {
  const opened = await openSite(t);
  await opened.page.evaluate(store, [RECORDS, MODEL]);
  await visit(opened.page, opened.server.url);
  return opened;
}

test("storage of format 1 opens with every value, and an edit loses none", async (t) => {
  const { page } = await openStored(t);
  const shown = { case: "Strip at grid B", Lf_mm: "10", units: "us", model: "linear@52324398" };
  for (const [name, value] of Object.entries(shown)) await holds(page, name, value);
  await shows(page, ".notices", /answer has changed/);
  await enter(page, { case: "Renamed" });
  await open(page, "Projects");
  await holds(page, "author", "Site office");
  await lists(page, ["Renamed"]);
  const key = "bondline.1.018f-00002";
  const kept = JSON.parse(await page.evaluate((key) => localStorage.getItem(key), key)).case;
  for (const [name, value] of Object.entries(RECORDS[key].case.draft))
    assert.deepEqual(kept.draft[name], value, name);
  assert.deepEqual([kept.name, kept.outcome.estimate], ["Renamed", 20]);
  await enter(page, { projects: { label: "My project" } });
  await lists(page, ["Wall mix"]);
});

test("a project file carries an own model, and Share says that a link does not", async (t) => {
  const { page } = await openStored(t);
  await shows(page, ".notices", /answer has changed/);
  const expected = await estimate(page);
  await open(page, "Share");
  await shows(page, ".link", /no link carries a model/);
  const { page: other } = await openSite(t, "#/ebr/projects");
  await importFile(other, await downloaded(page, "Export project"));
  await press(other, "Strip at grid B");
  await estimates(other, expected);
  await other.reload();
  await estimates(other, expected);
});

test("a double tap deletes one model, which can be brought back", async (t) => {
  const { page } = await openStored(t);
  await open(page, "Train");
  const another = join(ROOT, "tests/samples/models-v1/forest.bondline");
  await page.getByLabel("Open a model file").setInputFiles(another);
  const models = page.locator(".own-model");
  await models.nth(1).waitFor();
  await models.first().getByRole("button", { name: "Delete" }).dblclick({ delay: 60 });
  await page.locator(".undo-bar").waitFor();
  assert.equal(await models.count(), 1);
  await press(page, "Undo deletion");
  await models.nth(1).waitFor();
});

test("a project file of format 1 opens whole", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  await importFile(page, await read("www/cases/samples/version-1.bondline.json"));
  await holds(page, "project", "Car park deck");
  await holds(page, "author", "Site office");
  await press(page, "Strip at grid B");
  const shown = { fc_MPa: "C30/37", tf_mm: "1,2", Lf_mm: "300", demand: "10" };
  for (const [name, value] of Object.entries(shown)) await holds(page, name, value);
});
