// What an author can set on <bondline-calculator>, and what it reports.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import init, { explain, predict } from "../../dist/package/bondline.js";
import { PLATE, estimate, shownEstimate } from "./support/cases.js";
import { element, explainedBy, openHost, resultOf, setAttribute } from "./support/host.js";
import {
  ROOT,
  assertAccessible,
  eventually,
  newPage,
  screenshot,
  serveFor,
  visit,
} from "./support/index.js";

await init();
/** The example without its tensile strength, which is `PLATE`. */
const BARE = { calculator: "ebr", ffu_mpa: "" };
const field = (widget, name) => widget.locator(`input[name="${name}"]`);
const part = (widget, name) => widget.locator(`[part~="${name}"]`);
const gives = (widget, inputs, options) =>
  eventually(async () =>
    assert.deepEqual(await resultOf(widget), explain("ebr", { ...PLATE, ...inputs }, options)),
  );

test("two lines give a live, explained result, and an event for each change", async (t) => {
  const { page, widget } = await openHost(
    t,
    element({ calculator: "ebr", fc_mpa: 45 }, "Fallback"),
  );
  await gives(widget, { fc_MPa: 45 });
  assert.equal(await widget.locator("slot").isVisible(), false);
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("bondline-change", ({ detail }) => window.heard.push(detail));
  });
  await field(widget, "bf_mm").fill("80");
  await gives(widget, { fc_MPa: 45, bf_mm: 80 });
  assert.deepEqual(await page.evaluate(() => window.heard.at(-1)), {
    result: await resultOf(widget),
    error: null,
  });
  await assertAccessible(page);
  await field(widget, "bf_mm").fill("-1");
  await eventually(async () =>
    assert.equal(await page.evaluate(() => window.heard.at(-1).error.field), "bf_mm"),
  );
  assert.equal(await resultOf(widget), null);
});

test("changing an attribute updates the widget and keeps what the reader typed", async (t) => {
  const { widget } = await openHost(t, element(BARE));
  await field(widget, "bf_mm").fill("80");
  await setAttribute(widget, "fc_mpa", "C40/50");
  await gives(widget, { fc_MPa: 48, bf_mm: 80 });
  assert.ok(await field(widget, "bf_mm").evaluate((input) => input.matches(":focus")));
  await setAttribute(widget, "model", "forest");
  await gives(widget, { fc_MPa: 48, bf_mm: 80 }, { model: "forest" });
  await setAttribute(widget, "fc_mpa", null);
  await gives(widget, { bf_mm: 80 }, { model: "forest" });
  await setAttribute(widget, "model", null);
  await setAttribute(widget, "ffu_mpa", null);
  await setAttribute(widget, "calculator", "fracture");
  await eventually(async () => assert.equal((await resultOf(widget)).unit, "N/m"));
});

test("US units change what the reader sees, and neither the attributes nor the result", async (t) => {
  const { widget } = await openHost(t, element({ calculator: "ebr", units: "us", bf_mm: 50.8 }));
  await gives(widget, { bf_mm: 50.8 });
  assert.equal(await field(widget, "bf_mm").inputValue(), "2");
  const kips = predict("ebr", { ...PLATE, bf_mm: 50.8 }).estimate / 4.448222;
  assert.ok(Math.abs(parseFloat(await shownEstimate(widget)) / kips - 1) < 0.005);
  await setAttribute(widget, "units", "si");
  await eventually(async () => assert.equal(await field(widget, "bf_mm").inputValue(), "50.8"));
});

test("inputs can be locked or hidden, and panels chosen", async (t) => {
  const { page, widget } = await openHost(
    t,
    element({ calculator: "ebr", lock: "fc_mpa, Ef_GPa", hide: "bc_mm", bc_mm: 90 }),
  );
  await gives(widget, { bc_mm: 90 });
  assert.deepEqual(
    await Promise.all(
      ["fc_MPa", "Ef_GPa", "tf_mm"].map((name) => field(widget, name).isEditable()),
    ),
    [false, false, true],
  );
  assert.equal(await field(widget, "bc_mm").count(), 0);
  assert.equal(await part(widget, "formulas").count(), 0);
  const panels = ["inputs", "sketch", "result", "explanation", "formulas", "sweep", "working"];
  await setAttribute(widget, "panels", panels.join(" "));
  for (const name of ["form", "sketch", "result", "waterfall", "formulas", "sweep", "working"])
    await part(widget, name).waitFor();
  await assertAccessible(page);
  await screenshot(page, "widget-all-panels");
  await setAttribute(widget, "panels", "result");
  await part(widget, "form").waitFor({ state: "detached" });
  assert.ok(await estimate(widget).isVisible());
});

test("no choice of panels hides the evidence or a warning from a number", async (t) => {
  const { widget } = await openHost(
    t,
    element({ calculator: "ebr", panels: "explanation", fc_mpa: 150 }),
  );
  const { warnings } = await explainedBy(widget);
  assert.ok((await part(widget, "frame").innerText()).includes(warnings[0].replace(/^\w+: /, "")));
});

test("the theme, custom properties and parts restyle it", async (t) => {
  const { page, widget } = await openHost(t, element({ calculator: "ebr" }), {
    colorScheme: "dark",
  });
  const style = (name) =>
    part(widget, "frame").evaluate((frame, name) => getComputedStyle(frame)[name], name);
  const chart = () =>
    widget
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  await explainedBy(widget);
  await assertAccessible(page);
  const dark = [await style("backgroundColor"), await chart()];
  await setAttribute(widget, "theme", "light");
  await eventually(async () => assert.notEqual(await style("backgroundColor"), dark[0]));
  await eventually(async () => assert.notEqual(await chart(), dark[1]));
  await page.addStyleTag({
    content: "main { --bondline-ground: rgb(255, 250, 240) } ::part(frame) { padding: 3px }",
  });
  assert.deepEqual(
    [await style("backgroundColor"), await style("padding")],
    ["rgb(255, 250, 240)", "3px"],
  );
});

test("a bad attribute gives a message in place, until it is mended", async (t) => {
  const { widget } = await openHost(
    t,
    element({ ...BARE, class: "wide", "data-id": 7, id: "first" }, "Fallback"),
  );
  for (const [name, value, message] of [
    ["model", "oracle", /model: .*Choose from/],
    ["units", "cubits", /units: .*si, us/],
    ["theme", "pink", /theme: /],
    ["panels", "result graph", /panels: .*graph/],
    ["lock", "depth", /lock: .*depth/],
    ["fc_mp", "38", /fc_mp: /],
    ["ef_gpa", "165000", /Ef_GPa: .*Did you mean/],
    ["bf_mm", "<b>wide</b>", /<b>wide<\/b>/],
    ["bf_mm", "400", /wider than the concrete/],
    ["page", "mailto:someone", /page: /],
    ["model-src", "missing.bondline", /missing\.bondline.*404/],
  ]) {
    await setAttribute(widget, name, value);
    await part(widget, "message").filter({ hasText: message }).waitFor();
    assert.equal(await resultOf(widget), null);
    assert.match(await widget.innerText(), /Fallback/);
    await setAttribute(widget, name, null);
    await gives(widget, {});
    assert.equal(await part(widget, "message").isVisible(), false);
  }
  await setAttribute(widget, "calculator", null);
  await part(widget, "message")
    .filter({ hasText: /calculator: .*ebr/ })
    .waitFor();
});

test("a model file works in the widget", async (t) => {
  const bytes = await readFile(join(ROOT, "models/ebr/forest.bondline"));
  const pages = { "mine.bondline": bytes, "cut.bondline": bytes.subarray(0, 500) };
  const { widget } = await openHost(t, element({ ...BARE, "model-src": "mine.bondline" }), {
    pages,
  });
  await gives(widget, {}, { model: "forest" });
  await setAttribute(widget, "calculator", "nsm");
  await part(widget, "message")
    .filter({ hasText: /is for ebr/ })
    .waitFor();
  await setAttribute(widget, "model-src", "cut.bondline");
  await part(widget, "message")
    .filter({ hasText: /damaged/ })
    .waitFor();
});

test("it links to the same case in the full page", async (t) => {
  const { page, widget } = await openHost(t, element({ ...BARE, model: "forest" }));
  await field(widget, "Lf_mm").fill("90");
  await gives(widget, { Lf_mm: 90 }, { model: "forest" });
  const shown = await shownEstimate(widget);
  await visit(page, await part(widget, "link").getAttribute("href"));
  assert.equal(await shownEstimate(page), shown);
});

test("the page's Embed action writes snippets that show its case", async (t) => {
  const site = await serveFor(t, { headers: { "access-control-allow-origin": "*" } });
  const { page } = await newPage(t);
  await visit(
    page,
    `${site.url}#/ebr/share?${new URLSearchParams({ ...PLATE, Lf_mm: 120, plies: 2 })}`,
  );
  const written = (start) =>
    eventually(async () => {
      const texts = await page
        .locator("textarea, pre")
        .evaluateAll((all) => all.map((box) => box.value ?? box.textContent));
      return texts.find((text) => text.startsWith(start)).trim();
    });
  const pages = {
    "script.html": await written("<script"),
    "iframe.html": await written("<div"),
  };
  await page.goto(`${(await serveFor(t, { pages })).url}script.html`);
  await gives(page.locator("bondline-calculator"), { Lf_mm: 120, plies: 2 });
  const strict = await serveFor(t, {
    pages,
    headers: { "content-security-policy": "script-src 'none'" },
  });
  await page.goto(`${strict.url}iframe.html`);
  await gives(page.frameLocator("iframe").locator("bondline-calculator"), { Lf_mm: 120, plies: 2 });
});

test("every widget of the sample guide gives a result", async (t) => {
  const { page } = await newPage(t);
  await page.goto(`${(await serveFor(t)).url}sample.html`);
  const widgets = await page.locator("bondline-calculator").all();
  assert.ok(widgets.length >= 3);
  for (const widget of widgets) {
    await widget.scrollIntoViewIfNeeded();
    assert.ok((await explainedBy(widget)).estimate > 0);
  }
  await assertAccessible(page);
  await screenshot(page, "sample-guide");
});
