// Laps, corroded beams and shear in the page. The engine's tests check these numbers by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite } from "./support/index.js";
import { enter, field, holds, open, press, shows } from "./support/page.js";

const LAP = "fc_MPa=C25/30&db_mm=16&cover_mm=30&lb_mm=800&fy_MPa=500&joint=lap&lapped_pct=50";

test("a lap takes a bar force, and is OK only while it is sound", async (t) => {
  const { page } = await openSite(t, `#/corroded?${LAP}&corrosion_pct=0`);
  await enter(page, { bar_force_kN: 45 });
  await shows(page, ".result", /OK .*Provided over required 1\.95.*87\.4 kN The steel governs/);
  assert.equal(await field(page, "demand").count(), 0);

  await enter(page, { remaining_db_mm: 15.5 });
  await shows(page, ".result", /Not verified.*not under the harshest.*51\.1 kN Bond governs/);
  await shows(page, ".waterfall", /Why this force.*this case gives 80\.8 kN/);
  await page.waitForURL(/remaining_db_mm/);
  await page.reload();
  await holds(page, "bar_force_kN", "45");
  await open(page, "Size");
  await shows(page, ".size", /1400 mm Not verified No mode fails/);
  await press(page, "Use 1400 mm");
  await shows(page, ".check", /Not verified.*under even the harshest/);
});

test("a link with a bond stress still opens, and spalled cover says why it has no result", async (t) => {
  const { page } = await openSite(t, `#/corroded?${LAP}&corrosion_pct=5&demand=2`);
  await holds(page, "demand", "2");
  await shows(page, ".verdict", /^Fails/);
  await enter(page, { cover_mm: 0 });
  await shows(page, ".form", /the cover has spalled/);
});

test("a corroded beam gives its moment, and no OK", async (t) => {
  const { page } = await openSite(t, "#/residual?corrosion_pct=10&sound_kNm=180&demand=0.5");
  await shows(page, ".result", /Not verified.*accelerated.*Moment that is left 15\d kN·m/);
  await enter(page, { design_moment_kNm: 170 });
  await shows(page, ".verdict", /^Fails/);
});

test("Sweep and Compare show the force that a lap can carry", async (t) => {
  const lap = `${LAP}&corrosion_pct=0&bar_force_kN=45`;
  const { page } = await openSite(t, `#/corroded/sweep?${lap}&sweep=lb_mm`);
  await shows(page, ".legend", /Force that the bar can carry.*Demand/);
  await open(page, "Compare");
  await press(page, "Keep this as option A");
  await shows(page, ".compare", /Provided over required.*Force that the bar can carry/);
});

test("Size finds plies and a spacing that pass in shear", async (t) => {
  const { page } = await openSite(t, "#/shear");
  await enter(page, { demand: 125 });
  await shows(page, ".verdict", /^Fails.*Shear strength/);
  await open(page, "Size");
  await page.getByRole("button", { name: /^Use/ }).last().click();
  await shows(page, ".verdict", /^OK/);
});
