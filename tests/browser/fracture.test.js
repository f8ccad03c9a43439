// The fracture tools. Their tables are made up for hand arithmetic, and are no test results.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertAccessible, eventually, openSite } from "./support/index.js";
import { open, press } from "./support/page.js";

const TOOLS = "#/fracture/tools?fc_MPa=43&dmax_mm=16&w_b=0.5";

const shows = (card, name, value) =>
  eventually(async () => {
    const row = card
      .locator("tr")
      .filter({ has: card.page().getByRole("rowheader", { name, exact: true }) });
    assert.equal(await row.locator("td").innerText(), value);
  });

const choose = (card, text) =>
  card
    .locator("input[type=file]")
    .setInputFiles({ name: "table.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

async function saved(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label }).click(),
  ]);
  return readFile(await download.path(), "utf8");
}

test("the softening curve follows the estimate, takes other properties, and is saved", async (t) => {
  const { page } = await openSite(t, TOOLS);
  const card = page.locator(".softening");
  await shows(card, "Fracture energy", "143.7 N/m");
  await page.locator("input[name=fc_MPa]").fill("20");
  await shows(card, "Fracture energy", "125.2 N/m");

  await card.locator("[name=GF_N_m]").fill("100");
  await card.locator("[name=fctm_MPa]").fill("2,5");
  await card.locator("[name=Ec_GPa]").fill("30");
  await card.locator("[name=law]").selectOption("bilinear");
  await shows(card, "Characteristic length", "480 mm");
  await shows(card, "Largest element", "600 mm");
  assert.equal(await saved(page, "Save as CSV"), "opening_mm,stress_MPa\n0,2.5\n0.04,0.5\n0.2,0\n");
  assert.match(
    await saved(page, "Save for Abaqus"),
    /TYPE=DISPLACEMENT\n2\.5, 0\n0\.5, 0\.04\n0, 0\.2\n$/,
  );

  await card.locator("[name=fctm_MPa]").fill("-1");
  await card.getByText("cannot be negative").waitFor();
  assert.equal(await page.getByRole("button", { name: "Save as CSV" }).count(), 0);
});

test("a curve gives its energy with the beam's weight, and a bad cell is named", async (t) => {
  const { page } = await openSite(t, TOOLS);
  const card = page.locator(".beam");
  await choose(card, "Deflection (mm);Load (kN)\n0;0\n0,1;1\n1;0\n");
  await card.getByText("Beam depth is empty").waitFor();
  for (const [name, value] of Object.entries({
    depth_mm: 100,
    width_mm: 100,
    notch_mm: 50,
    span_mm: 800,
  })) {
    await card.locator(`[name=${name}]`).fill(String(value));
  }
  await shows(card, "Fracture energy", "137.7 N/m");
  await card.locator("[name=mass_kg]").fill("0");
  await shows(card, "Fracture energy", "100 N/m");
  await assertAccessible(page);

  await choose(card, "deflection_mm,load_N\n0,0\n0.1,oops\n1,0\n");
  await card.getByText("Row 3, column B").waitFor();
  assert.equal(await card.locator("table").count(), 0);
});

test("pasted tests of several sizes give the size effect", async (t) => {
  const { page } = await openSite(t, TOOLS);
  const card = page.locator(".size-effect");
  await card.getByText("Paste cells").click();
  await card.locator("textarea").fill("ligament_mm\tGF_N_m\n50\t96\n100\t128\n400\t152\n");
  await shows(card, "Very large specimen, G∞", "160 N/m");
  await shows(card, "Transition length, a*", "40 mm");
  await assertAccessible(page);

  await card.locator("textarea").fill("ligament_mm\tGF_N_m\n50\t96\n50\t100\n");
  await card.getByText("at least two ligaments").waitFor();
});

test("what the tools were given is part of the case, and of no other", async (t) => {
  const { page } = await openSite(t, TOOLS);
  const energy = page.locator(".softening [name=GF_N_m]");
  const sizes = page.locator(".size-effect");
  await energy.fill("100");
  await choose(sizes, "ligament_mm,GF_N_m\n50,96\n100,128\n400,152\n");
  await shows(sizes, "Transition length, a*", "40 mm");
  await page.reload();
  await shows(page.locator(".softening"), "Fracture energy", "100 N/m");
  await shows(sizes, "Transition length, a*", "40 mm");
  await open(page, "Sheet");
  await shows(page.locator(".paper .size-effect"), "Transition length, a*", "40 mm");
  await open(page, "Projects");
  await press(page, "New case");
  await open(page, "Tools");
  assert.equal(await energy.inputValue(), "");
  assert.equal(await sizes.locator("table").count(), 0);
});
