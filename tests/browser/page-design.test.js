// Sweeping, comparing and understanding. By hand, Chen and Teng give 26.371 kN for the worked example
// and 20.266 kN at 100 mm.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, eventually, openSite } from "./support/index.js";
import {
  chartTable,
  enter,
  estimate,
  estimates,
  holds,
  number,
  open,
  press,
  shows,
} from "./support/page.js";

const FORMULA = "#/ebr?model=chen_teng";

test("a sweep shows the curve, its band, the formulas and the tested range", async (t) => {
  const { page, server } = await openSite(t, "#/ebr/sweep?model=chen_teng&from=100");
  const rows = await chartTable(page, ".sweep");
  assert.deepEqual([rows[1].slice(0, 2), rows.at(-1)[1]], [["100", "20.266"], "26.371"]);
  await enter(page, { model: "gpr", sweep: "fc_MPa", to: 120 });
  await shows(
    page,
    ".legend",
    /This case.*Design resistance.*Chen and Teng.*90 % of tests.*Outside the tested range/,
  );
  await page.waitForURL(/sweep=fc_MPa&to=120/);
  await enter(page, { from: 150 });
  await shows(page, ".sweep", /must end above its start/);
  await page.goto(`${server.url}#/corroded/sweep`);
  await holds(page, "sweep", "corrosion_pct");
  const [head, sound, ...corroded] = await chartTable(page, ".sweep");
  assert.deepEqual(head.slice(2, 4), ["Published range from, MPa", "Published range to, MPa"]);
  assert.ok(number(corroded.at(-1)[1]) < number(sound[1]) / 2);
});

test("a comparison puts the whole difference on what changed", async (t) => {
  const { page } = await openSite(t, FORMULA);
  await open(page, "Compare");
  await press(page, "Keep this as option A");
  await shows(page, ".sentence", /the same so far/);
  await enter(page, { Lf_mm: 100 });
  await page.reload();
  await shows(
    page,
    ".sentence",
    /Option A gives 26\.4 kN\. Bond length \(300 mm → 100 mm\) takes off 6\.1\d kN/,
  );
  assert.equal((await chartTable(page, ".compare")).length, 4);
  await press(page, "Swap A and B");
  await estimates(page, 26.371, 1e-4);
});

test("the waterfall adds up, and a worker's late answer never replaces a newer one", async (t) => {
  const { page, context } = await openSite(t, "#/ebr");
  await context.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...parts) {
      setTimeout(() => post.apply(this, parts), 300);
    };
  });
  await page.reload();
  assert.equal(page.workers().length, 0);
  // Only a user's own model is explained in the worker.
  const file = join(ROOT, "tests/samples/models-v1/stack.bondline");
  await open(page, "Train");
  await page.getByLabel("Open a model file").setInputFiles(file);
  const own = await page.locator('select[name="model"] option[value*="@"]').getAttribute("value");
  await open(page, "Overview");
  await page.locator('.inputs select[name="model"]').selectOption(own);
  await shows(page, ".sentence", /typical cases/);
  await page.evaluate(() => {
    const text = (selector) => document.querySelector(selector).textContent;
    window.seen = [];
    const record = () => window.seen.push([text(".sentence"), text('output[name="estimate"]')]);
    new MutationObserver(() => setTimeout(record)).observe(document.querySelector(".outputs"), {
      subtree: true,
      characterData: true,
    });
  });
  for (const bf_mm of [30, 60, 90, 120]) await enter(page, { bf_mm });
  await shows(page, ".sentence", /FRP width \(120 mm\)/);
  assert.ok(page.workers().length > 0);
  const seen = await page.evaluate(() => window.seen);
  assert.ok(seen.some(([sentence]) => sentence.startsWith("Working")));
  assert.ok(
    seen.every(
      ([sentence, shown]) => sentence.startsWith("Working") || sentence.endsWith(`${shown}.`),
    ),
  );
  const [, base, ...steps] = await chartTable(page, ".waterfall");
  const sum = steps.slice(0, -1).reduce((total, row) => total + number(row[2]), number(base[3]));
  assert.ok(Math.abs(sum - (await estimate(page))) < 0.2);
});

test("the model view says which method to use, and compares errors on the same tests", async (t) => {
  const { page } = await openSite(t, "#/fracture/model");
  await shows(page, ".advice", /Use “Model Code 2010”.*too few to rank/);
  const errors = (await chartTable(page, ".methods")).slice(1).map((row) => row[3]);
  assert.equal(errors.filter((error) => error.endsWith("on 9 tests")).length, 5);
});

test("the model view sets all methods on one axis, and shows the model's habits and card", async (t) => {
  const { page } = await openSite(t, "#/ebr/model");
  const methods = await chartTable(page, ".methods");
  assert.equal(methods.length, 9);
  assert.deepEqual(
    methods.find(([name]) => name === "Chen and Teng"),
    ["Chen and Teng", "26.4", "", "error 5.61 kN"],
  );
  const sizes = (await chartTable(page, ".importance")).slice(1).map((row) => number(row[1]));
  assert.ok(
    sizes.length >= 6 && sizes.every((size, at) => size > 0 && size <= (sizes[at - 1] ?? size)),
  );
  await enter(page, { dependence: { label: "Bond length" } });
  await eventually(async () =>
    assert.equal((await chartTable(page, ".dependence"))[0][0], "Bond length, mm"),
  );
  assert.equal(
    await page.locator(":is(.importance, .dependence, .interactions) canvas").count(),
    5,
  );
  await shows(page, ".model-card", /Unseen programmes/);
  await open(page, "Overview");
  await eventually(() => assert.equal(page.workers().length, 0));
});

test("the working shows symbols, numbers, result and source", async (t) => {
  const { page } = await openSite(t, "#/ebr/working");
  await enter(page, { Lf_mm: 100 });
  await page.locator(".all-formulas summary", { hasText: "Chen and Teng" }).first().click();
  await shows(page, ".all-formulas details[open]", /Chen and Teng 2001 \(checked\).*20\.27 kN/);
  const length = page
    .locator(".all-formulas details[open] li", { hasText: "Effective bond length" })
    .getByRole("math");
  const lines = await length.evaluateAll((all) =>
    all.map((math) => math.getAttribute("aria-label")),
  );
  assert.deepEqual(lines, ["√(K/√fcm)", "√(198000/√38)"]);
});
