// Entering a case. The reference values are hand arithmetic for the worked example by Chen and Teng.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openSite } from "./support/index.js";
import {
  enter,
  estimate,
  estimates,
  field,
  holds,
  press,
  problem,
  shows,
  words,
} from "./support/page.js";

const FORMULA = "#/ebr?model=chen_teng";
const AT_300_MM = 26.371;
const AT_100_MM = 20.266;

test("the result follows each keystroke, and the text is never rewritten", async (t) => {
  const { page } = await openSite(t, FORMULA);
  await estimates(page, AT_300_MM, 1e-4);
  await shows(page, 'output[name="estimate"]', /^26\.4 kN$/);
  for (const units of ["si", "us"]) {
    await enter(page, { units, tf_mm: "" });
    let typed = "";
    for (const key of "0.0500") {
      await field(page, "tf_mm").press(key);
      await holds(page, "tf_mm", (typed += key));
    }
  }
  await enter(page, { units: "si", tf_mm: "1.2", Lf_mm: "100" });
  await estimates(page, AT_100_MM, 1e-4);
  await shows(page, ".sketch", /100 mm/);
  await page.waitForURL(/#\/ebr\?v=2&fc_MPa=38&.*Lf_mm=100/);
});

test("a decimal comma is a decimal point, and a doubtful one is queried", async (t) => {
  const { page } = await openSite(t, "#/ebr?tf_mm=0.167");
  const expected = await estimate(page);
  await enter(page, { tf_mm: "1,2" });
  await eventually(async () => assert.ok((await estimate(page)) > 2 * expected));
  await enter(page, { tf_mm: "0,167" });
  await estimates(page, expected);
  await enter(page, { Ef_GPa: "165,000" });
  await eventually(async () => assert.match(await problem(page, "Ef_GPa"), /165\.000 or 165000/));
});

test("bad input is named at its field, and no result stays", async (t) => {
  const { page } = await openSite(t, "#/ebr?demand=5");
  for (const [name, text, cause] of [
    ["fc_MPa", "", /empty/],
    ["Lf_mm", "-3", /negative/],
    ["tf_mm", "<b>thick", /“<b>thick” is not a number/],
    ["bc_mm", "1e999", /finite/],
    ["bf_mm", "200", /wider than the concrete/],
    ["Ef_GPa", "165000", /Did you mean 165000 MPa/],
  ]) {
    const good = await field(page, name).inputValue();
    await enter(page, { [name]: text });
    await eventually(async () => assert.match(await problem(page, name), cause));
    assert.equal(await field(page, name).getAttribute("aria-invalid"), "true");
    assert.doesNotMatch(await words(page, ".outputs"), /\d|NaN|OK/);
    assert.equal(await page.locator("canvas").count(), 0);
    await enter(page, { [name]: good });
    await shows(page, ".verdict", /^OK/);
  }
});

test("SI and US entries of one case agree, and switching loses nothing", async (t) => {
  const { page } = await openSite(
    t,
    "#/ebr?fc_MPa=34.473786&Ef_GPa=137.895146&tf_mm=1.27&bf_mm=50.8&Lf_mm=304.8",
  );
  const expected = await estimate(page);
  await enter(page, { units: "us" });
  await holds(page, "bf_mm", "2");
  await estimates(page, expected);
  await enter(page, { fc_MPa: 5000, Ef_GPa: 20000, tf_mm: 0.05, Lf_mm: 12 });
  await estimates(page, expected, 1e-7);
  assert.equal(
    await words(page, 'output[name="estimate"]'),
    `${(expected / 4.4482216).toFixed(2)} kip`,
  );
  await page.reload();
  await holds(page, "fc_MPa", "5000");
  await enter(page, { units: "si" });
  await holds(page, "bc_mm", "150");
});

test("a class, a cube strength and a characteristic strength all give the mean cylinder strength", async (t) => {
  const { page } = await openSite(t, FORMULA);
  for (const entry of [
    { fc_MPa: "c30/37" },
    { strength: "C30/37" },
    { strength: "cube", fc_MPa: 47.5 },
    { fc_MPa: 30, strength: "characteristic" },
  ]) {
    await enter(page, { fc_MPa: 70 });
    await eventually(async () => assert.ok((await estimate(page)) > 28));
    await enter(page, entry);
    await estimates(page, AT_300_MM, 1e-4);
    await shows(page, ".form", /Mean cylinder strength 38 MPa/);
  }
});

test("a generic product fills in its values, and defaults and help are shown", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await shows(page, ".notes", /pull-off strength is not checked\. Defaults used\. Plies: 1\./);
  await enter(page, { preset: "Carbon sheet" });
  await holds(page, "tf_mm", "0.167");
  await enter(page, { Ef_GPa: 231 });
  await holds(page, "preset", "");
  await press(page, "Explain the inputs");
  await shows(page, ".form", /Bonded length beyond the crack/);
});

test("a link opens its case, and says what it could not use", async (t) => {
  const { page, server } = await openSite(t, "#/ebr?Lf_mm=100&model=chen_teng&lenght=5");
  await estimates(page, AT_100_MM, 1e-4);
  await shows(page, ".notices", /left out: “lenght=5”/);
  await page.goto(
    `${server.url}#/corroded?fc_MPa=30&crack_mm=0.5&stirrup_db_mm=8&stirrup_spacing_mm=150`,
  );
  await shows(page, 'output[name="estimate"]', /MPa$/);
  await holds(page, "corrosion_pct", "");
  assert.ok(await field(page, "stirrup_db_mm").isVisible());
  await page.goto(`${server.url}#/ebr?model=mine@12345678`);
  await shows(page, ".refusal", /not on this device/);
  await page.goto(`${server.url}#/slab`);
  await shows(page, ".notices", /There is no calculator “slab”/);
});
