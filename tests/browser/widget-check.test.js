// The widget gives the page's check: its demand, panels and locks, and the snippets that embed it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PLATE, link } from "./support/cases.js";
import { element, openHost, resultOf, setAttribute } from "./support/host.js";
import { assertAccessible, eventually, newPage, openSite, serveFor } from "./support/index.js";
import { CALCULATORS, chartTable, field, holds, open, shows, words } from "./support/page.js";

const JOINT = { ...PLATE, ffu_MPa: 2800 };
const TESTS = new URLSearchParams(
  Object.entries({ ...JOINT, Pu_kN: 18 }).map(([name, value]) => [`t1.${name}`, value]),
);

const verdictIs = (widget, verdict) =>
  eventually(async () => assert.equal((await resultOf(widget))?.verdict, verdict));

/** The snippet called `name` that Share writes for the open case. */
async function snippet(page, name, calculator) {
  await open(page, "Share");
  return eventually(async () => {
    const text = await field(page, name).inputValue();
    assert.match(text, new RegExp(`(calculator="|#/)${calculator}`));
    return text;
  });
}

test("a demand gives a verdict, and the reader's own demand outlasts other changes", async (t) => {
  const { page, widget } = await openHost(t, element({ calculator: "ebr", ...JOINT, demand: 5 }));
  await shows(page, ".verdict", /^OK Utilisation/);
  await field(page, "demand").fill("50");
  await verdictIs(widget, "fails");
  await setAttribute(widget, "lf_mm", "400");
  await holds(page, "Lf_mm", "400");
  await holds(page, "demand", "50");
  await setAttribute(widget, "lock", "demand");
  await holds(page, "demand", "5");
  assert.equal(await field(page, "demand").isEditable(), false);
  await assertAccessible(page);
});

test("no choice of panels hides the verdict or its demand", async (t) => {
  const attributes = { calculator: "ebr", ...JOINT, demand: 50.25 };
  const { page, widget } = await openHost(t, element({ ...attributes, panels: "sketch" }));
  await shows(page, ".check", /^Design demand 50\.25 kN Fails/);
  await setAttribute(widget, "hide", "demand");
  await setAttribute(widget, "panels", "result");
  await shows(page, ".result .check", /^Design demand 50\.25 kN Fails/);
});

test("Size changes no locked input, and what it offers passes", async (t) => {
  const attributes = { calculator: "ebr", ...JOINT, demand: 14, panels: "inputs result size" };
  const { page, widget } = await openHost(t, element({ ...attributes, lock: "Lf_mm plies" }));
  await verdictIs(widget, "fails");
  const offered = () =>
    page.locator(".options li").evaluateAll((rows) => rows.map((row) => row.dataset.input));
  await eventually(async () => assert.deepEqual(await offered(), ["bf_mm"]));
  await page.locator(".options button").click();
  await verdictIs(widget, "ok");
  await holds(page, "Lf_mm", "300");
});

test("a sweep can be preset, and the fracture tools are a panel", async (t) => {
  const sweep = { calculator: "ebr", panels: "sweep", sweep: "bf_mm", from: 20, to: 80 };
  const tools = { calculator: "fracture", panels: "result tools", loading: "eager" };
  const { page } = await openHost(t, element(sweep) + element(tools));
  const [head, ...rows] = await chartTable(page, ".sweep");
  assert.deepEqual(
    [head[0], rows[0][0], rows.at(-1)[0]].map((it) => it.split(/[, ]+mm/)[0]),
    ["FRP width", "20", "80"],
  );
  await shows(page, ".tool.softening", /Characteristic length/);
});

test("a wrong demand, test or panel is refused by name", async (t) => {
  const { page, widget } = await openHost(t, element({ calculator: "ebr" }));
  for (const [name, value, cause] of [
    ["demand", "-3", /demand: .*more than zero/],
    ["tests", "fc_MPa=38", /tests: .*no part of a test/],
    ["tests", "t1.fc_MPa=38", /tests: .*needs its result/],
    ["sweep", "width", /sweep: .*not one of/],
    ["panels", "tools", /panels: .*not one of/],
  ]) {
    await setAttribute(widget, name, value);
    await shows(page, ".failure", cause);
    await setAttribute(widget, name, null);
  }
});

test("both snippets carry the demand and the site tests", async (t) => {
  const { page, server } = await openSite(t, `${link("ebr", { ...JOINT, demand: 7.5 })}&${TESTS}`);
  await shows(page, ".result .verdict", /Utilisation/);
  const expected = [await words(page, ".result .verdict"), await words(page, ".estimate output")];
  const pages = {
    "script.html": await snippet(page, "script", "ebr"),
    "iframe.html": await snippet(page, "iframe", "ebr"),
  };
  const site = await serveFor(t, { headers: { "access-control-allow-origin": "*" } });
  for (const name in pages) pages[name] = pages[name].replaceAll(server.url, site.url);
  const host = await serveFor(t, { pages });
  const { page: guide } = await newPage(t);
  for (const name in pages) {
    await guide.goto(host.url + name);
    const within = name === "iframe.html" ? guide.frameLocator("iframe") : guide;
    assert.deepEqual(
      [await words(within, ".verdict"), await words(within, ".estimate output")],
      expected,
    );
  }
});

test("where the script cannot load, the snippet leaves a link to the case", async (t) => {
  const { page } = await openSite(t, link("ebr", { ...JOINT, demand: 7.5 }));
  const host = await serveFor(t, { pages: { "index.html": await snippet(page, "script", "ebr") } });
  const { page: guide } = await newPage(t);
  await guide.goto(host.url);
  await guide.getByRole("link", { name: "open this calculation in Bondline" }).click();
  await holds(guide, "demand", "7.5");
});

test("the frame is high enough for each calculator, wide or narrow, and not much higher", async (t) => {
  const { page } = await openSite(t);
  const { page: guide } = await newPage(t);
  for (const calculator of CALCULATORS) {
    await page.evaluate((hash) => (location.hash = hash), link(calculator, { v: 1 }));
    await page.locator(".result").waitFor();
    const pages = { "index.html": `<!doctype html>${await snippet(page, "iframe", calculator)}` };
    await guide.goto((await serveFor(t, { pages })).url);
    const frame = guide.frameLocator("iframe");
    for (const width of [390, 700, 760, 1100]) {
      await guide.setViewportSize({ width, height: 800 });
      await frame.locator('.waterfall .chart[aria-busy="false"]').waitFor();
      const { height: needed } = await frame.locator("bondline-calculator").boundingBox();
      const { height } = await guide.locator("iframe").boundingBox();
      const most = width === 390 || width === 760 ? 1.6 * needed : Infinity;
      assert.ok(needed <= height && height < most, `${calculator}: ${needed} in ${height}`);
    }
  }
});
