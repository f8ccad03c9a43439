// Figures, further columns and files of charts. The tables are computed, and are no test results.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { element, explainedBy, openHost, resultOf, setAttribute } from "./support/host.js";
import { assertAccessible, eventually, openSite, screenshot } from "./support/index.js";
import { enter, estimate, field, holds, open, press, shows } from "./support/page.js";

const INPUTS = {
  fc_MPa: 38,
  Ef_GPa: 165,
  tf_mm: 1.2,
  bf_mm: 50,
  Lf_mm: 300,
  bc_mm: 150,
  ffu_MPa: 2800,
};
const CASE = `#/ebr?${new URLSearchParams(INPUTS)}&demand=2`;

/** Eight programmes, which lose 1 % for each degree from -10 to 50 °C. */
function table(rows = 96) {
  const line = (row) => {
    const [strength, width] = [25 + (row % 31), 30 + ((row * 7) % 50)];
    const degrees = ((row * 11) % 61) - 10;
    const [finish, gain] = row % 3 ? ["ground", 1] : ["<b>blasted", 1.2];
    const load = 0.21 * width * strength ** 0.25 * gain * Math.exp((20 - degrees) / 100);
    const measured = (load * (1 + 0.01 * (row % 5))).toFixed(2);
    return `Lab ${row % 8},${strength},165,1.2,${width},300,150,${measured},${degrees},${finish}`;
  };
  const header = "programme,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,Pu_kN,Temp (°C),finish";
  return [header, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");
}

const choose = (page, contents) =>
  page
    .getByLabel("Choose a table")
    .setInputFiles({ name: "tests.csv", mimeType: "text/csv", buffer: Buffer.from(contents) });
const unfold = (page, name) => page.locator("summary", { hasText: name }).first().click();

async function openTrain(t, options) {
  const { page } = await openSite(t, CASE, options);
  await open(page, "Train");
  await choose(page, table());
  await unfold(page, "Further columns");
  await page.getByRole("checkbox", { name: /^Temp/ }).check();
  await page.getByRole("checkbox", { name: /^finish/ }).check();
  return page;
}

async function train(page) {
  await press(page, "Train");
  await page.locator(".leaderboard").waitFor();
}

async function download(page, scope, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(scope, name)]);
  return readFile(await file.path());
}

async function showFigure(page, topic, title) {
  await press(page, topic);
  const option = page.locator('select[name="figure"] option', { hasText: title }).first();
  await field(page, "figure").selectOption(await option.getAttribute("value"));
  await shows(page, ".gallery h3", new RegExp(title));
}

test("the explanation downloads as SVG, PNG and CSV", async (t) => {
  const { page } = await openSite(t, CASE);
  const chart = page.locator('.waterfall .chart[aria-busy="false"]').first();
  const svg = String(await download(page, chart, "Download the chart as SVG"));
  assert.match(svg, /^<svg .*Estimate, kN/s);
  const png = await download(page, chart, "Download the chart as PNG");
  assert.equal(String(png.subarray(1, 4)), "PNG");
  assert.equal(png.readUInt32BE(16), 3 * svg.match(/width="(\d+)"/)[1]);
  const rows = String(await download(page, chart, "Download the chart as CSV")).trim();
  const total = parseFloat(rows.split(",").at(-1));
  assert.ok(Math.abs(total / (await estimate(page)) - 1) < 0.005, rows);
});

test("a further column is an input in the form and the link, and allows no false OK", async (t) => {
  const page = await openTrain(t);
  await train(page);
  await press(page, "Use in the calculator");
  await open(page, "Overview");
  await shows(page, ".form", /Temp \(°C\) is empty/);
  await enter(page, { Temp_C: 0, finish: "ground" });
  await shows(page, ".check", /\bOK\b/);
  const cold = await estimate(page);
  await enter(page, { Temp_C: 40 });
  await eventually(async () => assert.ok((await estimate(page)) < 0.75 * cold));
  await shows(page, ".waterfall", /Temp \(°C\)/);

  await eventually(() => assert.match(page.url(), /Temp_C=40/));
  await page.reload();
  await holds(page, "Temp_C", "40");
  await holds(page, "finish", "ground");
  await screenshot(page, "extra-inputs");
  for (const view of ["Size", "Sweep", "Compare", "Working", "Model", "Site tests", "Sheet"]) {
    await open(page, view);
    await page.locator('.pane[data-shows="true"] :is(h2, .paper)').first().waitFor();
  }
  await shows(page, ".paper", /Temp \(°C\).*40/);
  await open(page, "Batch");
  await choose(page, table(5));
  await press(page, "Compute");
  await page.getByText("5 of 5 rows computed").waitFor();
  await open(page, "Overview");
  await enter(page, { Temp_C: 70 });
  await shows(page, ".check", /Not verified/);
  await enter(page, { model: "gpr" });
  await field(page, "Temp_C").waitFor({ state: "detached" });
});

test("the widget and the API take a model's further columns", async (t) => {
  const page = await openTrain(t);
  await train(page);
  const bytes = await download(page, page, "Download model file");
  const attributes = { calculator: "ebr", "model-src": "hot.bondline", ...INPUTS, demand: 2 };
  const { widget } = await openHost(t, element(attributes), { pages: { "hot.bondline": bytes } });
  await field(widget, "Temp_C").waitFor();
  assert.equal(await resultOf(widget), null);
  await setAttribute(widget, "temp_c", "40");
  await setAttribute(widget, "finish", "ground");
  const shown = await explainedBy(widget);
  assert.ok(shown.shapley.Temp_C < -2 && shown.verdict === "ok");

  const { default: init, loadModel, predict } = await import("../../dist/package/bondline.js");
  await init();
  const options = { model: loadModel(bytes) };
  const hot = { ...INPUTS, Temp_C: 40, finish: "ground" };
  assert.equal(predict("ebr", hot, options).estimate, shown.estimate);
  assert.throws(() => predict("ebr", INPUTS, options), /Temp_C/);
  assert.throws(() => predict("ebr", { ...hot, finish: "polished" }, options), /finish/);
});

test("split, seed, settings and formula reach the leaderboard, and a new table clears it", async (t) => {
  const page = await openTrain(t);
  for (const name of ["Split and seed", "Your own formula", "Settings of"])
    await unfold(page, name);
  await enter(page, { split: "1", seed: "7", formula: "0.6 * bf_mm * exp(-Temp_C / 100)" });
  await page.getByRole("group", { name: "Random forest" }).getByLabel("trees").fill("17");
  await train(page);
  await shows(page, ".leaderboard", /Your formula 1.*random splits.*optimistic/);
  await field(page, "parity").selectOption({ label: "Random forest" });
  await unfold(page, /^Method$/);
  await shows(page, ".trained", /Seed 7.*trees 17/);
  const rows = String(await download(page, page, "Download estimates by row"));
  assert.match(rows, /^row,measured,estimate,unit,split\n/);

  await enter(page, { seed: "7x" });
  await press(page, "Train");
  await shows(page, ".learners .refusal", /no whole number/);
  await shows(page, ".trained", /Seed 7/);
  await enter(page, { seed: "8" });
  await press(page, "Train");
  await eventually(async () =>
    assert.match(await page.locator(".trained").textContent(), /Seed 8/),
  );

  await choose(page, table(40));
  await page.locator(".leaderboard").waitFor({ state: "detached" });
  await shows(page, ".matching", /40 rows/);
  assert.equal(await page.locator(":is(.leaderboard, .trained, .gallery)").count(), 0);
});

test("a long training says how long is left", async (t) => {
  const { page } = await openSite(t, CASE);
  await open(page, "Train");
  await choose(page, table(8000));
  await page.getByRole("checkbox", { name: /catboost$/ }).check();
  await press(page, "Train");
  await shows(page, ".learners .busy", /Training… about \d+ (s|min) left/);
  await press(page, "Cancel");
  await page.locator(".learners .busy").waitFor({ state: "detached" });
});

for (const [width, colorScheme] of [
  [390, "light"],
  [820, "dark"],
  [1440, "light"],
]) {
  test(`the figures fit ${width} px`, async (t) => {
    const page = await openTrain(t, { viewport: { width, height: 900 }, colorScheme });
    await showFigure(page, "The split", "Permutation test");
    await page.getByRole("checkbox", { name: /mlp$/ }).check();
    await train(page);
    await showFigure(page, "Shapley values", "Effect against Temp");
    await showFigure(page, "Errors", "Residuals against finish");
    const svg = await download(page, page.locator(".gallery"), "Download the chart as SVG");
    assert.match(String(svg), /&lt;b&gt;blasted/);
    await field(page, "parity").selectOption({ label: "Shallow network" });
    await showFigure(page, "Learning", "loss by epoch");
    await unfold(page, "Error against settings");
    await field(page, "varied-learner").selectOption("tree");
    await page.getByLabel("Second setting").selectOption("min_leaf");
    await showFigure(page, "Plot the error", "max_depth and min_leaf");
    await showFigure(page, "The data", "Correlation");
    for (const name of ["Split and seed", "Your own formula", "Settings of"]) {
      await unfold(page, name);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await assertAccessible(page);
    await screenshot(page, `figures-${width}`);
  });
}
