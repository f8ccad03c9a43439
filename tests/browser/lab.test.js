// Batches, site calibration and training. The tables are computed here, and are no test results.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  assertAccessible,
  eventually,
  newPage,
  openSite,
  screenshot,
  serveFor,
  SINGLE_FILE,
  visit,
} from "./support/index.js";

const CASE = "#/ebr?fc_MPa=38&Ef_GPa=165&tf_mm=1.2&bf_mm=50&Lf_mm=300&bc_mm=150";
const HEADER = "id,programme,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,Pu_kN";

function table(rows) {
  const line = (row) => {
    const [strength, width, length] = [
      25 + (row % 37),
      30 + ((row * 7) % 60),
      120 + ((row * 53) % 300),
    ];
    const load = 0.21 * width * strength ** 0.25 * (1 + 0.03 * (row % 5));
    return `S${row},Lab ${row % 4},${strength},165,1.2,${width},${length},150,${load.toFixed(2)}`;
  };
  return [HEADER, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");
}

const pane = (page) => page.locator('.pane[data-shows="true"]');
const press = (page, name) => pane(page).getByRole("button", { name, exact: true }).first().click();
const shows = (page, words) =>
  pane(page).getByText(words).filter({ visible: true }).first().waitFor();
const estimate = async (page) =>
  parseFloat(await page.locator('output[name="estimate"]').first().textContent());

async function go(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await page.locator('a[aria-current="page"]', { hasText: name }).waitFor();
}

/** The calculator's estimate, from a view that does not show it. */
async function estimateFrom(page, view) {
  await go(page, "Overview");
  const value = await estimate(page);
  await go(page, view);
  return value;
}

async function open(t, view, options) {
  const opened = await openSite(t, CASE, options);
  await go(opened.page, view);
  return opened;
}

function choose(page, contents, { name = "cases.csv", label = "Choose a table" } = {}) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
  return pane(page).getByLabel(label).setInputFiles(file);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await file.path());
}

async function compute(page, contents, options) {
  await choose(page, contents, options);
  await press(page, "Compute");
  await pane(page).locator(".batch-results tbody tr").first().waitFor();
}

async function train(page) {
  await choose(page, table(60), { name: "tests.csv" });
  await pane(page).getByText("Options").click();
  await pane(page).getByLabel("Select features").check();
  await pane(page).getByLabel("Gaussian process gpr", { exact: true }).uncheck();
  await press(page, "Train");
  await pane(page).locator(".leaderboard").waitFor();
}

test("pasted cells are matched, mended and computed, and a bad row keeps its place", async (t) => {
  const { page } = await open(t, "Batch");
  const expected = await estimateFrom(page, "Batch");
  await pane(page).getByText("Paste cells").click();
  const cells = [
    "Name\tBeton\tE [MPa]\ttf\tbf\tLf\tbc",
    "=A1\t38\t165000\t1,2\t50\t30\t150",
    "<b>B</b>\t38\t165000\tx\t50\t30\t150",
  ];
  await pane(page).getByLabel("Cells with their header row").fill(cells.join("\n"));
  await shows(page, "no column for fc_MPa");
  await pane(page).getByLabel("B · Beton").selectOption("fc_MPa");
  await pane(page).getByRole("group", { name: "Column F" }).getByLabel("Unit").selectOption("cm");
  await press(page, "Compute");
  await shows(page, "Row 3, column D “tf” (tf_mm)");
  await shows(page, "<b>B</b>");
  await assertAccessible(page);

  const [head, good, bad] = (await download(page, "Download CSV"))
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(";"));
  const value = (name) => parseFloat(good[head.indexOf(name)].replace(",", "."));
  assert.equal(good[0], "'=A1");
  assert.ok(Math.abs(value("estimate") - expected) <= 0.05);
  assert.equal(bad[head.indexOf("estimate")], "");
});

test("measured results rank every method, and a workbook of results reads back", async (t) => {
  const { page } = await open(t, "Batch");
  await compute(page, table(60));
  const methods = await pane(page).getByLabel("Method").locator("option").count();
  assert.equal(await pane(page).locator(".leaderboard tbody tr").count(), methods);
  assert.equal(await pane(page).locator("canvas").count(), 3);
  await press(page, "Next");
  await shows(page, "S25");
  await assertAccessible(page);

  await compute(page, await download(page, "Download Excel"), { name: "again.xlsx" });
  await shows(page, "60 of 60 rows computed");
  await compute(page, await download(page, "Excel template"), { name: "template.xlsx" });
  await shows(page, "1 of 1 row computed");
});

test("a long batch can be cancelled, a longer one is refused, and a download keeps every row", async (t) => {
  const { page } = await open(t, "Batch");
  await choose(page, table(100_000));
  await pane(page).getByLabel("Shapley values for every row").check();
  await press(page, "Compute");
  await press(page, "Cancel");
  await pane(page).locator("progress").waitFor({ state: "detached" });
  await choose(page, table(100_001));
  await shows(page, "limited to 100,000 rows");
  await compute(page, table(10_003));
  const ids = (await download(page, "Download CSV"))
    .toString()
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[0]);
  assert.deepEqual(
    ids,
    Array.from({ length: 10_003 }, (_, row) => `S${row}`),
  );
});

test("site tests move the answer, a slip is flagged, and the sheet lists them", async (t) => {
  const { page } = await open(t, "Site tests");
  const before = await estimate(page);
  for (const [at, factor] of [1.3, 1.25, 1.35, 13].entries()) {
    await press(page, "Add a test");
    await pane(page)
      .locator('input[name="measured"]')
      .nth(at)
      .pressSequentially((before * factor).toFixed(1).replace(".", ","));
  }
  await pane(page).getByRole("group", { name: "Test 4" }).getByText("typing slip").waitFor();
  const after = await estimate(page);
  assert.ok(after > 1.1 * before && after < 1.35 * before, `${before} became ${after}`);
  const rows = await pane(page).locator(".before-after tbody td:nth-child(2)").allTextContents();
  assert.deepEqual(rows.map(parseFloat), [before, after]);

  await press(page, "Inputs");
  await pane(page).locator('input[name="bf_mm"]').fill("80");
  await shows(page, "FRP width 80 mm");
  assert.equal(await page.locator('.inputs input[name="bf_mm"]').inputValue(), "50");
  await assertAccessible(page);
  await go(page, "Sheet");
  await eventually(async () =>
    assert.equal(await pane(page).locator(".site-tests tbody tr").count(), 4),
  );
});

test("site tests say which test they want, and a test keeps its number beside a blank one", async (t) => {
  const { page } = await open(t, "Site tests");
  await shows(page, "Pull-off tests of the surface do not belong here");
  const before = await estimate(page);
  const measured = pane(page).locator('input[name="measured"]');
  await press(page, "Add a test");
  await measured.fill((before / 6).toFixed(1));
  await shows(page, "They must come from shear tests");
  await measured.fill(before.toFixed(1));
  for (const [at, factor] of [null, 1.05, 10, 0.95].entries()) {
    await press(page, "Add a test");
    if (factor) await measured.nth(at + 1).fill((before * factor).toFixed(1));
  }
  await pane(page).getByRole("group", { name: "Test 4" }).getByText("Test 4 is").waitFor();
  await shows(page, "The resistance");
  await pane(page).getByRole("group", { name: "Test 2" }).getByText("Remove").dblclick();
  await pane(page).getByRole("group", { name: "Test 3" }).getByText("Test 3 is").waitFor();
  assert.equal(await measured.count(), 4);
  await go(page, "Model");
  await shows(page, "Only the first row takes in your site tests");
});

test("site tests load from a table, and removing them brings the answer back", async (t) => {
  const { page } = await open(t, "Site tests");
  const before = await estimate(page);
  await pane(page).getByText("Load tests from a table").click();
  await choose(page, table(5));
  await press(page, "Add these tests");
  await shows(page, "From 5 tests");
  assert.notEqual(await estimate(page), before);
  await press(page, "Remove all");
  await eventually(async () => assert.equal(await estimate(page), before));
});

test("a trained model is only used when chosen, and lasts on the device and as a file", async (t) => {
  const { page } = await open(t, "Train");
  const usual = await estimateFrom(page, "Train");
  await train(page);
  await shows(page, "whole programmes");
  await shows(page, "Feature selection");
  await assertAccessible(page);
  const file = await download(page, "Download model file");
  await press(page, "Save on this device");
  await shows(page, "is saved on this device");
  assert.equal(await estimateFrom(page, "Train"), usual);

  await press(page, "Use in the calculator");
  await eventually(async () => assert.notEqual(await estimateFrom(page, "Train"), usual));
  const own = await estimateFrom(page, "Train");
  await eventually(async () => assert.match(page.url(), /own_/));
  await page.reload();
  await eventually(async () => assert.equal(await estimateFrom(page, "Train"), own));

  await press(page, "Delete");
  await go(page, "Overview");
  await page.getByText("not on this device").first().waitFor();
  await go(page, "Train");
  await choose(page, file.subarray(0, 500), { name: "cut.bondline", label: "Open a model file" });
  await shows(page, "damaged");
  await choose(page, file, { name: "whole.bondline", label: "Open a model file" });
  await shows(page, "is saved on this device");
  await eventually(async () => assert.equal(await estimateFrom(page, "Train"), own));
});

test("a batch is computed offline, and from the single file", async (t) => {
  const [server, { page, context }] = [
    await serveFor(t),
    await newPage(t, { serviceWorkers: "allow" }),
  ];
  await visit(page, server.url + CASE);
  await page.locator('.offline[data-state="ready"]').waitFor();
  await server.stop();
  await context.setOffline(true);
  await page.reload();
  await go(page, "Batch");
  await compute(page, table(3));

  const single = (await newPage(t)).page;
  await visit(single, SINGLE_FILE + CASE);
  await go(single, "Batch");
  await compute(single, table(3));
});

for (const [width, colorScheme] of [
  [390, "light"],
  [820, "dark"],
  [1440, "light"],
]) {
  test(`the three views fit ${width} px`, async (t) => {
    const { page } = await open(t, "Batch", { viewport: { width, height: 900 }, colorScheme });
    const look = async (name) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      await assertAccessible(page);
      await page.evaluate(() => scrollTo(0, 0));
      await screenshot(page, `${name}-${width}`);
    };
    await compute(page, table(30).replace("Ef_GPa", "E").replace(",165,", ",165000,"));
    await look("batch");
    await go(page, "Train");
    await train(page);
    await press(page, "Save on this device");
    await look("train");
    await go(page, "Site tests");
    await pane(page).getByText("Load tests from a table").click();
    await choose(page, table(3).replace(/[\d.]+$/, "250"));
    await press(page, "Add these tests");
    await shows(page, "typing slip");
    await look("site-tests");
  });
}
