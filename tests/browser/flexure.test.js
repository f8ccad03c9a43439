// A beam from its loads to its sheet. By hand, the worked example's design moment is
// 1.35 × 40 + 1.5 × 50 = 129 kN·m.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, eventually, openSite, screenshot } from "./support/index.js";
import { chartTable, enter, holds, open, press, problem, shows } from "./support/page.js";

const drawn = (page, count) =>
  eventually(async () => assert.equal(await page.locator(".drawings svg").count(), count));

test("a beam is checked, drawn and explained by groups of inputs", async (t) => {
  const { page } = await openSite(t, "#/flexure");
  await shows(page, ".verdict", /^OK/);
  await drawn(page, 2);
  assert.match(await page.locator(".drawings").textContent(), /129\skN·m/);
  const players = (await chartTable(page, ".waterfall")).map(([label]) => label);
  assert.ok(players.includes("Section") && players.includes("FRP layout"), String(players));
  await assertAccessible(page);
  for (const width of [390, 820, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await screenshot(page, `flexure-${width}`);
  }

  await enter(page, { span_mm: "" });
  await drawn(page, 1);
  await shows(page, ".result", /ends of the FRP are not checked/);
  await enter(page, { d_mm: 520 });
  await eventually(async () => assert.match(await problem(page, "d_mm"), /less than the height/));
  await drawn(page, 0);
});

test("Size finds a layout with its wraps, which survives a reload and is printed", async (t) => {
  const { page } = await openSite(t, "#/flexure");
  await enter(page, { As_mm2: "", bars: 3, bar_mm: 16, bf_mm: 50, end_wraps: "no" });
  await shows(page, ".verdict", /^Fails/);
  await open(page, "Size");
  await page.getByRole("button", { name: /^Use/ }).first().dblclick();
  await shows(page, ".verdict", /^OK/);
  await holds(page, "end_wraps", "yes");
  await page.reload();
  await shows(page, ".verdict", /^OK/);
  await open(page, "Sheet");
  await shows(page, ".paper", /Depth of the neutral axis/);
  await screenshot(page, "flexure-sheet");
});

test("Compare names the group and the input that differ", async (t) => {
  const { page } = await openSite(t, "#/flexure");
  await open(page, "Compare");
  await press(page, "Keep this as option A");
  await enter(page, { bf_mm: 200 });
  await shows(page, '[data-shows="true"] .sentence', /FRP layout \(bf 150 mm → 200 mm\) adds/);
});
