// Typed values, and batches with a demand. The tables are made up, and are no test results.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertAccessible, eventually, openSite, screenshot } from "./support/index.js";
import { enter, estimate, estimates, field, open, press, problem, shows } from "./support/page.js";

const CHECKED = [
  "id,fck,Ef,tf,bf,Lf,bc,ffu,demand_kN",
  "North,30,165,1.2,50,300,150,2800,3",
  "",
  "South,30,165,1.2,50,300,150,2800,90",
  "East,30,165,1.2,50,300,150,,3",
].join("\n");

const pane = (page) => page.locator('.pane[data-shows="true"]');

async function load(page, text) {
  const file = { name: "cases.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await pane(page).getByLabel("Choose a table").setInputFiles(file);
}

/** Computes the batch, and gives the rows of its CSV file by heading. */
async function results(page) {
  await press(pane(page), "Compute");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(pane(page), "Download CSV"),
  ]);
  const lines = (await readFile(await file.path(), "utf8")).trim().split("\n");
  const [head, ...rows] = lines.map((line) => line.replace(/"[^"]*"/g, "").split(","));
  return rows.map((row) => Object.fromEntries(head.map((name, at) => [name, row[at]])));
}

test("feet, fractions and units are read in the form, and limits apply to what was typed", async (t) => {
  const { page } = await openSite(t, "#/ebr?bf_mm=63.5&Lf_mm=457.2&fc_MPa=35.5790291727");
  const expected = await estimate(page);
  await enter(page, { units: "us", strength: "characteristic", fc_MPa: "4" });
  await eventually(async () => assert.match(await problem(page, "fc_MPa"), /mean 4 ksi\?/));
  await enter(page, { fc_MPa: "4,000", bf_mm: "2 1/2", Lf_mm: "", demand: "20 kN" });
  await field(page, "Lf_mm").pressSequentially(`1'-6"`);
  await estimates(page, expected);
  await page.waitForURL(/demand=20(&|$)/);
});

test("a batch gives verdicts, and its method and strength leave the open case alone", async (t) => {
  const { page } = await openSite(t, "#/ebr?fc_MPa=38");
  const mean = await estimate(page);
  await open(page, "Batch");
  await load(page, CHECKED);
  const rows = await results(page);
  assert.deepEqual(
    rows.map((row) => `${row.source_row} ${row.verdict}`),
    ["2 ok", "4 fails", "5 not_verified"],
  );
  assert.ok(Math.abs(rows[0].estimate / mean - 1) < 1e-9);
  await enter(page, { filter: "Fails" });
  await shows(page, ".batch-results tbody", /^4 South Fails/);

  await pane(page).getByLabel("Given as").selectOption("cylinder");
  await page.locator(".batch-results").waitFor({ state: "detached" });
  assert.ok((await results(page))[0].estimate < mean);
  await pane(page).getByLabel("Method").selectOption("chen_teng");
  assert.equal((await results(page))[0].model, "chen_teng");
  await open(page, "Overview");
  await estimates(page, mean);
});

test("workers share a table's explanations, and each row gets its own", async (t) => {
  const { page } = await openSite(t, "#/ebr/batch");
  const row = (_, at) => `38,165,1.2,${at % 9 ? 20 + (at % 101) : "x"},300,150`;
  await load(page, ["fc,Ef,tf,bf,Lf,bc", ...Array.from({ length: 2100 }, row)].join("\n"));
  const good = (await results(page)).filter((row) => row.bf !== "x");
  assert.equal(good.length, 1866);
  for (const row of good) {
    const parts = Object.keys(row).filter((name) => /^(base|shapley_)/.test(name));
    const sum = parts.reduce((total, name) => total + Number(row[name]), 0);
    assert.ok(Math.abs(sum / row.estimate - 1) < 1e-5, `row ${row.source_row}`);
  }
});

for (const width of [390, 820, 1440]) {
  test(`a batch's verdicts fit ${width} px`, async (t) => {
    const { page } = await openSite(t, "#/ebr/batch", { viewport: { width, height: 900 } });
    await load(page, CHECKED);
    await results(page);
    await shows(page, ".tally", /Fails: 1 Not verified: 1 OK: 1/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await assertAccessible(page);
    await page.evaluate(() => scrollTo(0, 0));
    await screenshot(page, `verdicts-${width}`);
  });
}
