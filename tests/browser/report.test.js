// The Working view, the sheet of one case and the report of a project, on screen and on paper.
import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { PLATE, link } from "./support/cases.js";
import { ROOT, assertAccessible, eventually, openSite, visit } from "./support/index.js";
import {
  CALCULATORS,
  enter,
  estimate,
  estimates,
  holds,
  open,
  shows,
  words,
} from "./support/page.js";

const JOINT = { ...PLATE, ffu_MPa: 2800 };
const SITE_TEST = Object.fromEntries(
  Object.entries({ ...JOINT, Lf_mm: 250, Pu_kN: 24 }).map(([name, value]) => [`t1.${name}`, value]),
);
/** What brings all of a member's modes into play, and passes them. */
const LOADS = {
  flexure: { dead_kNm: 30, live_kNm: 30, span_mm: 6000, plate_end_mm: 100 },
  shear: { demand: 90 },
};
const SI_QUANTITY = /\d ?(mm|MPa|GPa|kN|kg|N\/m)\b/g;

/** The link to a case in a view. */
const viewOf = (view, calculator, inputs) => link(`${calculator}/${view}`, inputs);

/** Prints to target/screenshots/NAME-FORMAT.pdf, and counts the pages. */
async function pagesOf(page, format, name) {
  const folder = join(ROOT, "target", "screenshots");
  await mkdir(folder, { recursive: true });
  const pdf = await page.pdf({ format, path: join(folder, `${name}-${format}.pdf`) });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}

/** Opens a case by its link and names it, which saves it in the project. */
async function addCase(page, name, hash) {
  await page.evaluate((hash) => (location.hash = hash), hash);
  await holds(page, "case", "");
  await enter(page, { case: name });
}

/** What is cut off at the paper's edge, or printed smaller than 8 points. */
function unreadable() {
  const paper = document.querySelector(".paper").getBoundingClientRect();
  const isText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  return [...document.querySelectorAll(".paper :not(sub, sup, sup *, .index)")]
    .filter((element) => isText(element) && element.getClientRects().length)
    .filter((element) => {
      const scale = element.getScreenCTM?.().a ?? 1;
      const size = scale * parseFloat(getComputedStyle(element).fontSize);
      return size < 10.6 || element.getBoundingClientRect().right > paper.right + 1;
    })
    .map((element) => element.textContent);
}

test("a sheet has its title block, scope, verdict and working, and its link reproduces it", async (t) => {
  const inputs = { ...JOINT, fc_MPa: "C30/37", demand: 5.25, ...SITE_TEST };
  const { page } = await openSite(t, link("ebr", inputs), { colorScheme: "dark" });
  await enter(page, { case: "<b>Strip</b> at grid B" });
  const onPage = await estimate(page);
  await open(page, "Sheet");
  const block = { project: 'Deck "A"; }', client: "The council", job: "J-17", revision: "B" };
  await enter(page, { ...block, author: "Site office", checker: "Head office" });
  await shows(
    page,
    ".title-block",
    /Deck "A"; }.*The council.*J-17 Revision B Date \d{4}-\d\d-\d\d.*Site office.*Head office/,
  );
  const sheet = await words(page, ".paper");
  for (const part of [
    /<b>Strip<\/b> at grid B Design demand 5\.25 kN OK/,
    /from class C30\/37/,
    /Checked: the modes above\. Sources: .*CNR-DT 200 R1.*Left to the engineer: The member itself/,
    /Site tests.*Bond length 250 mm.*24 kN/,
    /Learned factor.*Factor from the site's tests.*Fractile factor.*Design value from tests/,
    /= 5\.25 kN ≤ .* Utilisation 0\.\d\d\. OK\./,
    /Trained on \d+ tests\. Compilers: Zhou et al\. 2020.*Bondline \d/,
    /model version [0-9a-f]{8}, check version [0-9a-f]{8}/,
  ]) {
    assert.match(sheet, part);
  }
  assert.doesNotMatch(sheet, /GitHub/);
  await eventually(async () => assert.equal(await page.locator(".paper canvas").count(), 2));
  await assertAccessible(page);
  assert.ok((await pagesOf(page, "A4", "sheet")) > 1);

  const { page: other } = await openSite(t);
  await visit(other, await page.locator(".address a").getAttribute("href"));
  await estimates(other, onPage);
});

test("each calculator's brief sheet fits A4 and Letter, and can be read", async (t) => {
  const { page } = await openSite(t);
  for (const calculator of CALCULATORS) {
    await page.emulateMedia({ media: "screen" });
    await page.evaluate((hash) => (location.hash = hash), `#/${calculator}/sheet`);
    await page.locator(`.paper[data-calculator="${calculator}"] .provenance`).waitFor();
    await enter(page, { detail: "page" });
    await page.locator(".closing").waitFor();
    await page.emulateMedia({ media: "print" });
    for (const format of ["A4", "Letter"]) {
      // With its title block and scope, that of a beam or a bar may need a second page.
      const most = ["ebr", "fracture"].includes(calculator) ? 1 : 2;
      assert.ok((await pagesOf(page, format, calculator)) <= most, `${calculator} on ${format}`);
    }
    await page.setViewportSize({ width: 680, height: 1000 });
    assert.deepEqual(await page.evaluate(unreadable), []);
    assert.equal(await page.locator(":is(button, input, select, nav):visible").count(), 0);
  }
});

test("a report of 50 cases has a schedule and then one page for each", async (t) => {
  const { page, server } = await openSite(t, "", { serviceWorkers: "allow" });
  for (let number = 1; number <= 47; number++) {
    const [calculator, inputs] =
      number <= CALCULATORS.length ? [CALCULATORS[number - 1], { v: 1 }] : ["ebr", JOINT];
    const demand = calculator === "ebr" ? { demand: number < 40 ? 5 : 50 } : LOADS[calculator];
    await addCase(page, `Location ${number}`, link(calculator, { ...inputs, ...demand }));
  }
  await addCase(page, "Wrong width", link("ebr", { ...JOINT, bf_mm: -5, demand: 5 }));
  await addCase(page, "Wrong demand", link("ebr", { ...JOINT, demand: -30 }));
  await addCase(page, "No demand", link("ebr", JOINT));
  await page.evaluate(() => navigator.serviceWorker.ready);
  await server.stop();
  await page.reload();

  await open(page, "Report");
  await enter(page, { project: "Car park", job: "J-17", revision: "B" });
  await shows(page, ".tally", /^Cases: 50\. Fails: 8\./);
  const rows = await page.locator(".report-schedule tbody tr").allInnerTexts();
  assert.match(rows[39], /^40\. Location 40.*50\skN.*Fails$/s);
  for (const row of rows.slice(47)) assert.match(row, /Not checked$/);
  await shows(page, ".paper > .scope", /Externally bonded FRP.*CNR-DT 200 R1.*Left to the/);
  const showCases = (shown) =>
    page
      .locator(".case-sheet")
      .evaluateAll((sheets, shown) => sheets.forEach((sheet) => (sheet.hidden = !shown)), shown);
  for (const format of ["A4", "Letter"]) {
    const whole = await pagesOf(page, format, "report");
    await showCases(false);
    assert.equal(whole - (await pagesOf(page, format, "schedule")), 50, format);
    await showCases(true);
  }
  await enter(page, { detail: "full" });
  await eventually(async () =>
    assert.equal(await page.locator(".case-sheet .working:not(.closing)").count(), 49),
  );
});

test("a failing beam's last steps reach its verdict, and fit its page in US units", async (t) => {
  const { page } = await openSite(t, link("flexure/projects", { v: 1 }));
  const beam = { ...LOADS.flexure, dead_kNm: 40, live_kNm: 50, demand: 130, pulloff_MPa: 2 };
  await addCase(page, "Weak", link("flexure", { ...beam, fc_MPa: 25 }));
  await addCase(page, "Overloaded", link("flexure", { ...beam, demand: 150, units: "us" }));
  await open(page, "Report");
  await shows(page, ".tally", /^Cases: 2\./);
  await page.emulateMedia({ media: "print" });
  const steps = (await page.locator(".closing").allInnerTexts()).join().replace(/\s+/g, " ");
  assert.match(steps, /in SI units.* 2466 psi = 17 MPa.*0\.6 × 17 = 10\.2 MPa = 1479 psi.*Fails/);
  assert.match(steps, /Peeling at the end.* 17\.72 in = 450 mm.*Utilisation 1\.\d\d\. Fails/);
  const whole = await pagesOf(page, "Letter", "beams");
  await page.locator(".case-sheet").evaluateAll((all) => all.forEach((it) => (it.hidden = true)));
  assert.equal(whole - (await pagesOf(page, "Letter", "schedule")), 2);
});

test("the mean estimate of a corroded beam is not printed as a resistance", async (t) => {
  const { page } = await openSite(t, "#/residual/sheet?demand=0.5");
  await shows(page, ".paper .modes tbody", /0\.500 – Not verified$/);
  assert.doesNotMatch(await words(page, ".paper"), /Utilisation/);
});

test("a case with an error or without a demand says that it is not checked, and why", async (t) => {
  const { page } = await openSite(t);
  for (const [inputs, cause] of [
    [{}, /No demand was given/],
    [{ demand: "30,000" }, /30\.000 or 30000/],
    [{ demand: -30 }, /more than zero/],
    [{ demand: 5, bf_mm: "wide" }, /FRP width: .wide. is not a number/],
  ]) {
    const hash = viewOf("sheet", "ebr", { ...JOINT, ...inputs });
    await page.evaluate((hash) => (location.hash = hash), hash);
    await shows(page, ".paper .verdict", cause);
    assert.match(await words(page, ".paper .verdict"), /^Not checked/);
    assert.doesNotMatch(await words(page, ".paper"), /Checked: the modes/);
  }
  assert.match(await words(page, ".sheet-inputs"), /FRP width.* wide/);
});

test("the demand is printed as typed, and reads against the resistance as the verdict does", async (t) => {
  const { page } = await openSite(t, viewOf("sheet", "ebr", { ...JOINT, demand: 1.2345 }));
  await shows(page, ".paper .demand", /^Design demand 1\.2345 kN$/);
  const resistance = await words(page, '.paper output[name="design"]');
  assert.ok((await words(page, ".paper .modes")).includes(`1.2345 kN ${resistance}`));
  assert.ok((await words(page, ".paper .working")).includes(`= ${resistance}. Utilisation`));

  const justAbove = (parseFloat(resistance) + 0.001).toFixed(3);
  const hash = viewOf("sheet", "ebr", { ...JOINT, demand: justAbove });
  await page.evaluate((hash) => (location.hash = hash), hash);
  await shows(page, ".paper .demand", new RegExp(justAbove));
  const rows = await page.locator(".paper .modes tbody tr").allInnerTexts();
  for (const row of rows.filter((row) => row.includes(justAbove))) {
    const [demand, shown] = row.match(/[\d.]+(?=\skN)/g).map(Number);
    assert.equal(demand <= shown, row.endsWith("OK"), row);
  }
});

test("in US units, only the steps of a formula hold SI values, and each is converted", async (t) => {
  const { page } = await openSite(t);
  for (const calculator of CALCULATORS) {
    const hash = viewOf("sheet", calculator, { units: "us", fc_MPa: 130, demand: 5 });
    await page.evaluate((hash) => (location.hash = hash), hash);
    await page.locator(`.paper[data-calculator="${calculator}"] .conversions`).waitFor();
    assert.match(await words(page, ".conversions"), /= 18850 psi = 130 MPa/);
    const outside = await page.locator(".paper").evaluate((paper) => {
      const copy = paper.cloneNode(true);
      copy.querySelectorAll(".conversions, .address, .term").forEach((part) => part.remove());
      return copy.textContent.replace(/\s/g, " ");
    });
    assert.deepEqual(outside.match(SI_QUANTITY), null, `${calculator}: ${outside}`);
    const results = await page.locator(".paper .term strong").allInnerTexts();
    assert.deepEqual(results.join(";").replace(/\s/g, " ").match(SI_QUANTITY), null, calculator);
  }
});

test("the working of a corroded bar reaches the result, by the branches taken", async (t) => {
  const { page } = await openSite(t, "#/corroded/working");
  const estimatePart = page.locator(".worked-part", { hasText: "Estimate:" });
  const last = await estimatePart.locator(".term strong").last().innerText();
  assert.ok(Math.abs(parseFloat(last) / (await estimate(page)) - 1) < 1e-3, last);
  await page.locator(".all-formulas summary", { hasText: "local bond strength" }).click();
  await shows(page, ".all-formulas .steps", /Pull-out.*= 2\.5 ×.*Ribbed/);
  assert.doesNotMatch(await words(page, '.pane[data-shows="true"]'), / if .*, else /);
});
