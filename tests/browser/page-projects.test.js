// A project: its schedule, what its cases inherit, and its tables. All values are made up.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, assertAccessible, openSite, screenshot, visit } from "./support/index.js";
import { CALCULATORS, enter, field, holds, open, press, shows } from "./support/page.js";
import { ANCHORAGES, addTable, downloaded, importFile, lists, row } from "./support/projects.js";

async function openJob(t, options) {
  const opened = await openSite(t, "#/ebr/projects", options);
  await addTable(opened.page, ANCHORAGES);
  await lists(opened.page, ["Grid A", "Grid B", "=Grid C"]);
  return opened;
}

test("a table becomes a schedule, worst first on request, and a table again", async (t) => {
  const { page } = await openJob(t);
  await shows(page, ".schedule-tally", /^3 cases\. Fails: 1\. Not checked: 1\. OK: 1\.$/);
  assert.match(await row(page, "Grid B").innerText(), /40(\.0)?\skN[^]*\d\.\d\d[^]*\w+[^]*Fails/);
  await page.getByLabel("Worst first").check();
  await lists(page, ["Grid B", "=Grid C", "Grid A"]);
  const table = await downloaded(page, "Save as CSV: Externally bonded FRP");
  assert.match(table.toString(), /\n'=Grid C,.*,not_checked\n/);
  await press(page, "New project");
  await addTable(page, table);
  await lists(page, ["Grid B", "=Grid C", "Grid A"]);
  await shows(page, ".schedule-tally", /Fails: 1\. Not checked: 1\. OK: 1/);
  await press(page, "Grid B");
  await holds(page, "note", "Soffit, near the drain");
});

test("cases inherit the standard, and keep it in a link and in another project", async (t) => {
  const { page } = await openJob(t);
  await enter(page, { project_standard: "aci", project: "Deck" });
  await press(page, "Grid A");
  await holds(page, "standard", "aci");
  await enter(page, { standard: "eurocode" });
  await press(page, "Use the project's standard");
  await holds(page, "standard", "aci");
  await open(page, "Share");
  const link = await field(page, "link").inputValue();

  await open(page, "Projects");
  await press(page, "New project");
  await enter(page, { project_standard: "eurocode", projects: { label: "Deck" } });
  await row(page, "Grid A").locator("select").selectOption({ label: "Project 2" });
  await lists(page, ["Grid B", "=Grid C"]);
  await enter(page, { projects: { label: "Project 2" } });
  await press(page, "Grid A");
  await holds(page, "standard", "aci");
  await shows(page, ".from-project", /has its own standard/);
  await page.goto(link);
  await holds(page, "case", "");
  await holds(page, "standard", "aci");
});

test("a product reaches the cases that use it", async (t) => {
  const { page } = await openJob(t);
  await press(page, "Add a product");
  await enter(page, { product_name: "Plate 170" });
  await press(page, "Grid A");
  await enter(page, { product: { label: "Plate 170" } });
  await open(page, "Projects");
  await page.locator(".product [name=Ef_GPa]").fill("170");
  await press(page, "Grid A");
  await holds(page, "Ef_GPa", "170");
  await enter(page, { Ef_GPa: 160 });
  await holds(page, "product", "");
});

test("cores and pull-off tests feed the cases, and a wrong list checks none", async (t) => {
  const { page } = await openJob(t);
  await press(page, "Add an area");
  await enter(page, { cores: "34 46 34 46\n34 46 34 46", shape: "2:1", pull_offs: "2,1 1,7" });
  await shows(page, ".cores", /in situ EN 13791:2019 \(one source\) 27\.1 MPa/);
  await press(page, "Use in every case without an area");
  await shows(page, ".area", /It feeds 3 cases/);
  await enter(page, { pull_offs: "3 3 0.8" });
  await shows(page, ".schedule-tally", /Fails: 2/);
  await enter(page, { pull_offs: "3 three" });
  await shows(page, ".pull-offs", /Result 2/);
  await shows(page, ".schedule-tally", /Not checked: 3/);
  await enter(page, { pull_offs: "3" });
  await press(page, "Grid A");
  await holds(page, "fc_MPa", "35.11");
  await holds(page, "pulloff_MPa", "3");
});

test("an area for every case names those that it would raise, and can be undone", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  await addTable(
    page,
    `name,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,ffu_MPa,demand,pulloff_MPa
Weak,18,165,1.2,50,300,150,2800,7,0.6
Loose,60,165,1.2,50,300,150,2800,,0.5
Sound,60,165,1.2,50,300,150,2800,7,`,
  );
  await press(page, "Add an area");
  await enter(page, { cores: "45 46 47 48 45 46 47 48", pull_offs: "2.5 2.6 2.7" });
  await press(page, "Use in every case without an area");
  await shows(page, ".area", /It feeds 1 case.*Left unchanged.*“Weak”, “Loose”/);
  await shows(page, ".schedule", /Weak.*Fails.*Loose.*pull-off fails.*Not checked.*Sound.*OK/);
  await shows(page, ".undo-bar", /is given to 1 case/);
  await press(page, "Undo this change");
  await press(page, "Sound");
  await holds(page, "fc_MPa", "60");
  await open(page, "Report");
  await shows(page, ".report-schedule", /Loose.*pull-off fails.*Not checked/);
});

test("a table names the project's products and areas, on the way in and out", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  await press(page, "Add a product");
  await press(page, "Add an area");
  await enter(page, { product_name: "Plate S512", cores: "34 46 34 46 34 46 34 46", shape: "2:1" });
  const table = (product) =>
    `Location,Product,Area,bf_mm,Lf_mm,bc_mm,demand,note\nA,${product},Area 1,50,300,150,5,Wet\n`;
  await addTable(page, table("Plate S9"));
  await shows(page, ".cases-in", /Row 2, column B: The project has no product called “Plate S9”/);
  await shows(page, ".cases-in", /8 of 8 columns matched/);
  // A second press so soon would be taken for a double tap.
  await page.waitForTimeout(600);
  await addTable(page, table("Plate S512"));
  await lists(page, ["A"]);
  const saved = await downloaded(page, "Save as CSV: Externally bonded FRP");
  assert.match(saved.toString(), /\nA,35\.11,165,.*,Wet,Plate S512,Area 1,.*,ok\n/);
  await page.waitForTimeout(600);
  await addTable(page, saved);
  await shows(page, ".area", /It feeds 2 cases/);
});

test("the title block and its logo travel in the project file", async (t) => {
  const { page } = await openJob(t);
  const block = { job: "27-014", client: "<b>Port</b>", revision: "B", checker: "Head office" };
  await enter(page, block);
  await page.getByLabel("Choose a logo").setInputFiles(join(ROOT, "LICENSE-MIT"));
  await shows(page, ".project-details", /no picture/);
  await page.getByLabel("Choose a logo").setInputFiles(join(ROOT, "www/static/icon-512.png"));
  await page.getByAltText("The logo").waitFor();
  const { page: other } = await openSite(t, "#/ebr/projects");
  await importFile(other, await downloaded(page, "Export"));
  for (const [name, words] of Object.entries(block)) await holds(other, name, words);
  assert.equal(await other.getByAltText("The logo").evaluate((it) => it.naturalHeight), 200);
});

test("Share locks inputs in its snippets", async (t) => {
  const { page } = await openSite(t, "#/ebr/share");
  await page.getByText("Lock inputs").click();
  await field(page, "lock_Ef_GPa").check();
  await field(page, "lock_tf_mm").check();
  assert.match(await field(page, "script").inputValue(), /lock="Ef_GPa.tf_mm"/);
  assert.match(await field(page, "iframe").inputValue(), /lock=Ef_GPa\S+tf_mm/);
});

test("the header groups the calculators by job", async (t) => {
  const { page, server } = await openSite(t);
  await page.getByRole("group", { name: "Assess corrosion" }).getByText("Corroded bars").click();
  await shows(page, "h1", /Corroded bars/);
  await page.setViewportSize({ width: 390, height: 844 });
  await visit(page, `${server.url}#/ebr`);
  await page.locator('optgroup[label="Anchor FRP"] [value=nsm]').waitFor({ state: "attached" });
  await holds(page, "calculator", "ebr");
  await enter(page, { calculator: "nsm" });
  await field(page, "Lb_mm").waitFor();
});

for (const width of [390, 820, 1440]) {
  test(`a full project fits ${width} px, and a new case opens at the top`, async (t) => {
    const { page } = await openJob(t, { viewport: { width, height: 800 } });
    await press(page, "New project");
    await enter(page, { projects: { label: "My project" } });
    await press(page, "Add a product");
    await press(page, "Add an area");
    await enter(page, { cores: "31.5 28 35.2 30.1 26.4", pull_offs: "2.1 1.3 1.8" });
    await shows(page, ".cores", /wants eight cores/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await assertAccessible(page);
    await screenshot(page, `projects-${width}`);
    await press(page, "New case");
    await field(page, "product").waitFor();
    assert.equal(await page.evaluate(() => scrollY), 0);
    await screenshot(page, `new-case-${width}`);
  });
}

/** The options of the form's and the header's lists that neither fit nor wrap. */
function cutNames() {
  const pen = document.createElement("canvas").getContext("2d");
  document.querySelectorAll(".inputs details").forEach((fold) => (fold.open = true));
  const lists = [...document.querySelectorAll(":is(.top, .inputs) select")];
  return lists.flatMap((list) => {
    const { font, paddingLeft, paddingRight, whiteSpace } = getComputedStyle(list);
    if (whiteSpace === "normal") return [];
    const room = list.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    pen.font = font;
    return [...list.options].map((it) => it.text).filter((it) => pen.measureText(it).width > room);
  });
}

for (const width of [390, 820]) {
  test(`no name in a list is cut at ${width} px`, async (t) => {
    const { page } = await openSite(t, "", { viewport: { width, height: 800 } });
    const options = page.locator("[name=calculator] option");
    const cut = [];
    for (const [calculator, title] of await options.evaluateAll((all) =>
      all.map((it) => [it.value, it.text]),
    )) {
      await enter(page, { calculator });
      await shows(page, "h1", new RegExp(title));
      cut.push(...(await page.evaluate(cutNames)));
      await screenshot(page, `form-${calculator}-${width}`);
    }
    assert.deepEqual(cut, []);
  });
}

test("a chart's long names wrap on a phone", async (t) => {
  const { page } = await openSite(t, "#/corroded", { viewport: { width: 390, height: 800 } });
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      if (this.canvas.closest(".methods")) window.written.push(text);
      fillText.call(this, text, ...place);
    };
  });
  await open(page, "Model");
  await page.waitForFunction(() => window.written.some((text) => text.includes("Estimate")));
  await screenshot(page, "methods-390");
  assert.match(await page.evaluate(() => window.written.join(" ")), /times the corrosion factor/);
});

test("a case of every calculator comes back from its table with the same figures", async (t) => {
  const { page, server } = await openSite(t);
  for (const calculator of CALCULATORS) {
    await page.goto(`${server.url}#/${calculator}/projects`);
    await holds(page, "calculator", calculator);
    await enter(page, { case: calculator });
    const title = await page.locator("h1").textContent();
    // A second press so soon would be taken for a double tap.
    await page.waitForTimeout(600);
    await addTable(page, await downloaded(page, `Save as CSV: ${title}`));
    await row(page, calculator).nth(1).waitFor();
    const [before, after] = await row(page, calculator).allInnerTexts();
    assert.equal(after, before);
  }
});
