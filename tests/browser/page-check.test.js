// The verdict and Size in the page. By hand, CNR-DT 200 gives this sheet 806.9 MPa, or 13.475 kN,
// with a debonding factor of 1.2, and so 10.78 kN with its default of 1.5.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openSite } from "./support/index.js";
import { enter, holds, number, open, press, problem, shows, words } from "./support/page.js";

const SHEET = "fc_MPa=33&Ef_GPa=230&tf_mm=0.167&bf_mm=100&bc_mm=200&ffu_MPa=3500&system=wet_layup";

test("the result leads with the verdict, and passes nothing by rounding", async (t) => {
  const { page } = await openSite(t, `#/ebr?${SHEET}&FC=2&demand=5`);
  // A confidence factor of 2 leaves 10.78 / √2 = 7.62 kN.
  await shows(
    page,
    ".result",
    /OK Utilisation 0\.66 · End debonding.*7\.62 kN.*R1\/2013.*Estimate/,
  );
  await enter(page, { demand: 7.623 * 1.004 });
  await shows(page, ".verdict", /^Fails Utilisation 1\.01/);
  for (const demand of ["NaN", "-1", "0"]) {
    await enter(page, { demand });
    await eventually(async () => assert.notEqual(await problem(page, "demand"), ""));
    assert.equal(await page.locator(".verdict").count(), 0);
  }
});

test("the standard chooses the modes, and lasts through a reload", async (t) => {
  const { page } = await openSite(t, "#/ebr?Lf_mm=120&ffu_MPa=2800&demand=2");
  await shows(page, ".verdict", /^OK/);
  await enter(page, { standard: "aci" });
  await shows(page, ".verdict", /^Fails Utilisation 1\.59 · Development length/);
  await page.waitForURL(/standard=aci/);
  await page.reload();
  await shows(page, ".modes", /Development length ACI 440\.2R-17 · checked 190 mm 120 mm/);
  await shows(page, ".reason", /Lengthen the bond/);
});

test("what is not verified says why, whatever the method", async (t) => {
  const { page, server } = await openSite(t, "#/ebr?demand=1");
  const [design, characteristic, mean] = await Promise.all(
    ["design", "characteristic", "estimate"].map(async (name) =>
      number(await words(page, `output[name="${name}"]`)),
    ),
  );
  assert.ok(0 < design && design < characteristic && characteristic < mean);
  await enter(page, { fc_MPa: 120 });
  await shows(page, ".verdict", /^OK/);
  await shows(page, ".warnings", /120 MPa, is beyond the tested range, and is judged as 75\.5 MPa/);
  await enter(page, { Ef_GPa: 640, model: "chen_teng" });
  await shows(page, ".check", /Not verified.*640 GPa, is outside the tested range/);
  await page.goto(`${server.url}#/nsm?Lb_mm=1000&edge_mm=100&demand=5&model=forest`);
  await shows(page, ".check", /Not verified.*Enter the FRP's tensile strength/);
  await shows(page, ".badge", /no tests/);
});

test("a generic sheet is a wet lay-up", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await enter(page, { preset: "Carbon sheet" });
  await holds(page, "system", "wet_layup");
  await holds(page, "preset", "Carbon sheet");
});

test("Size passes every mode, acts once on a double tap, and always has a way on", async (t) => {
  const { page } = await openSite(t, "#/ebr?standard=aci&Lf_mm=100&ffu_MPa=2800&demand=2");
  await open(page, "Size");
  await page.getByRole("button", { name: "Use 195 mm" }).dblclick();
  await holds(page, "Lf_mm", "195");
  await holds(page, "bf_mm", "50");
  await shows(page, ".verdict", /^OK/);
  await enter(page, { demand: 300 });
  await shows(page, ".size", /Share the demand among \d+ joints/);
  assert.equal(await page.locator(".options button").count(), 0);
});

test("a comparison explains a resistance that differs where the estimate does not", async (t) => {
  const { page } = await openSite(t, "#/nsm/compare?demand=12");
  await press(page, "Keep this as option A");
  await enter(page, { edge_mm: 30 });
  await shows(page, ".compare", /Verdict OK Fails.*Edge distance −\d\.\d+ kN/);
});
