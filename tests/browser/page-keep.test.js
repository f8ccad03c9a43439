// Projects: nothing is lost or changed in silence.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  ROOT,
  SINGLE_FILE,
  eventually,
  newPage,
  openSite,
  serveFor,
  visit,
} from "./support/index.js";
import { enter, field, holds, open, press, shows, words } from "./support/page.js";
import { ANCHORAGES, addTable, downloaded, importFile, lists, row } from "./support/projects.js";

const SAMPLE = join(ROOT, "www/cases/samples/version-1.bondline.json");

test("a case is saved as one types, and undo takes changes back", async (t) => {
  const { page, server } = await openSite(t, "#/ebr");
  await enter(page, { case: "<i>Beam</i> B2", Lf_mm: 120, bf_mm: 80 });
  await page.getByText("Note", { exact: true }).click();
  await enter(page, { note: "Soffit" });
  await press(page, "Undo");
  await holds(page, "note", "");
  await holds(page, "bf_mm", "80");
  await press(page, "Undo");
  await holds(page, "bf_mm", "50");
  await page.keyboard.press("Control+z");
  await holds(page, "Lf_mm", "300");
  await press(page, "Redo");
  await open(page, "Sweep");
  await enter(page, { fc_MPa: 45 });
  await page.goBack();
  await page.locator(".waterfall").waitFor();
  await holds(page, "fc_MPa", "45");
  await open(page, "Corroded bars");
  await open(page, "Externally bonded FRP");
  await holds(page, "Lf_mm", "120");
  await page.reload();
  await holds(page, "case", "<i>Beam</i> B2");
  await visit(page, server.url);
  await holds(page, "Lf_mm", "120");
  await open(page, "Projects");
  await shows(page, ".schedule tbody", /^<i>Beam<\/i> B2 Externally bonded FRP/);
  assert.equal(await page.locator(".case-title").count(), 1);
});

test("a reload straight after a keystroke keeps it", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await enter(page, { Lf_mm: 120, bf_mm: 75 });
  await page.reload();
  await holds(page, "bf_mm", "75");
  await shows(page, ".saved", /Saved in/);
});

test("a reload that loses the state of its history entry still finds the case", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await enter(page, { case: "Mine", bf_mm: 70 });
  await page.waitForURL(/bf_mm=70/);
  const earlier = page.url();
  await enter(page, { bf_mm: 75 });
  await page.waitForURL(/bf_mm=75/);
  // This is what Chromium loads if the address changes while a reload is starting.
  await page.evaluate((address) => history.replaceState(null, "", address), earlier);
  await page.reload();
  await holds(page, "case", "Mine");
  await holds(page, "bf_mm", "75");
});

test("a link is a copy, and changing it leaves the saved case alone", async (t) => {
  const { page, context } = await openSite(t, "#/ebr");
  await enter(page, { Lf_mm: 120, case: "Mine" });
  await open(page, "Share");
  assert.match(await field(page, "script").inputValue(), /<bondline-calculator .*lf_mm="120"/);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await shows(page, ".link", /Copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await context.newPage();
  await visit(other, link);
  await holds(other, "Lf_mm", "120");
  await enter(other, { Lf_mm: 90 });
  await open(page, "Projects");
  await eventually(async () => assert.equal(await page.locator(".case-title").count(), 2));
  await holds(page, "Lf_mm", "120");
  await visit(other, link.replace(/made=\w+/, "made=00000000"));
  await shows(other, ".notices", /made with version “00000000”/);
});

test("Back changes the view alone, even to before the case was saved", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await open(page, "Sweep");
  await enter(page, { case: "B2", Lf_mm: 120 });
  await page.goBack();
  await page.locator(".waterfall").waitFor();
  await holds(page, "Lf_mm", "120");
  await enter(page, { bf_mm: 60 });
  await open(page, "Projects");
  await lists(page, ["B2"]);
});

test("a case's own link, pasted into its tab, opens a copy", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await enter(page, { case: "Mine", Lf_mm: 120 });
  await open(page, "Share");
  await page.goto(await field(page, "link").inputValue());
  await holds(page, "case", "");
  await enter(page, { Lf_mm: 90 });
  await page.goBack();
  await open(page, "Overview");
  await holds(page, "case", "Mine");
  await holds(page, "Lf_mm", "120");
  await page.goto(page.url());
  await holds(page, "case", "");
});

test("a link that was cut short gives no result", async (t) => {
  const { page } = await openSite(t, "#/ebr/share?demand=18");
  const link = await field(page, "link").inputValue();
  const { page: other } = await newPage(t);
  await visit(other, link.slice(0, link.indexOf("demand=1") + "demand=1".length));
  await shows(other, ".notices", /This link is incomplete/);
  assert.equal(await other.locator(".verdict").count(), 0);
  await holds(other, "Lf_mm", "");
});

test("the single file shares a copy of itself, and no address on this device", async (t) => {
  const { page } = await newPage(t);
  await visit(page, `${SINGLE_FILE}#/ebr/share?Lf_mm=123`);
  assert.match(await field(page, "link").inputValue(), /^#\/ebr\?/);
  const folder = await mkdtemp(join(tmpdir(), "bondline-copy-"));
  t.after(() => rm(folder, { recursive: true }));
  const copy = join(folder, "case.html");
  await writeFile(copy, await downloaded(page, "Save a copy with this case"));
  const { page: other } = await newPage(t);
  await visit(other, pathToFileURL(copy).href);
  await holds(other, "Lf_mm", "123");
  assert.equal(await other.locator("main").count(), 1);
});

test("a new project stays the open one after a reload", async (t) => {
  const { page, server } = await openSite(t, "#/ebr");
  await enter(page, { case: "Old" });
  await open(page, "Projects");
  await press(page, "New project");
  await page.reload();
  await holds(page, "project", "Project 2");
  await visit(page, server.url);
  await enter(page, { Lf_mm: 130 });
  await shows(page, ".saved", /Saved in Project 2/);
});

test("a double tap deletes one case, with Undo in view", async (t) => {
  const viewport = { width: 390, height: 640 };
  const { page } = await openSite(t, "#/ebr/projects", { viewport, hasTouch: true });
  await addTable(page, ANCHORAGES);
  const button = row(page, "Grid A").getByRole("button", { name: "Delete" });
  await button.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const { x, y } = await button.boundingBox();
  await page.touchscreen.tap(x + 20, y + 20);
  await page.touchscreen.tap(x + 22, y + 21);
  const undo = await page.getByRole("button", { name: "Undo deletion" }).boundingBox();
  assert.ok(undo.y > 0 && undo.y + undo.height <= viewport.height);
  await lists(page, ["Grid B", "=Grid C"]);
  await press(page, "Undo deletion");
  await lists(page, ["Grid A", "Grid B", "=Grid C"]);
});

test("a project travels as a file, and a deletion can be undone", async (t) => {
  const { page } = await openSite(t, "#/nsm");
  await enter(page, { Lb_mm: 222, case: "Slab edge" });
  await open(page, "Projects");
  await enter(page, { project: "Bridge 7", author: "Site office" });
  await press(page, "Duplicate");
  await shows(page, ".schedule tbody", /Slab edge \(copy\)/);
  await press(page, "Delete project");
  await shows(page, ".cases", /No cases yet/);
  await press(page, "Undo deletion");
  await holds(page, "project", "Bridge 7");
  await holds(page, "case", "Slab edge (copy)");
  const file = await downloaded(page, "Export");
  const { page: other } = await openSite(t, "#/ebr/projects");
  await importFile(other, file);
  await holds(other, "author", "Site office");
  await lists(other, ["Slab edge", "Slab edge (copy)"]);
  await press(other, "Slab edge");
  await holds(other, "Lb_mm", "222");
});

test("a damaged or foreign file is refused with its cause", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  const sample = await readFile(SAMPLE);
  for (const [buffer, cause] of [
    [sample.subarray(0, 400), /cut short/],
    [Buffer.from(sample.toString().replace("300", "900")), /checksum is wrong/],
    [Buffer.from("a,b"), /not a Bondline project/],
  ]) {
    await importFile(page, buffer);
    await shows(page, ".notices", cause);
  }
  await shows(page, ".cases", /No cases yet/);
});

test("a case says so when a later model changes its answer, until that is accepted", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  await importFile(page, await readFile(SAMPLE));
  await shows(page, ".schedule tbody", /Changed since it was saved, from resistance 11\.0 kN/);
  await press(page, "Strip at grid B");
  await enter(page, { case: "Renamed", units: "us" });
  await enter(page, { units: "si" });
  await page.reload();
  await shows(
    page,
    ".notices",
    /It gave 20\.0 kN \(design 11\.0 kN, gpr 00000000\), and now gives/,
  );
  await press(page, "Accept the new answer");
  await page.reload();
  await holds(page, "case", "Renamed");
  assert.equal(await words(page, ".notices"), "");
});

test("two tabs on one case follow each other, and can take a change back", async (t) => {
  const { page, context, server } = await openSite(t, "#/ebr");
  await enter(page, { Lf_mm: 120 });
  const other = await context.newPage();
  await visit(other, server.url);
  await holds(other, "Lf_mm", "120");
  await enter(other, { bf_mm: 70 });
  await holds(page, "bf_mm", "70");
  await shows(page, ".notices", /changed in another tab/);
  await press(page, "Undo");
  await holds(other, "bf_mm", "50");
  await open(other, "Projects");
  await press(other, "Delete");
  await shows(page, ".notices", /deleted in another tab/);
  await holds(page, "Lf_mm", "120");
});

test("full storage is announced, and saving resumes when there is room", async (t) => {
  const { page, server } = await openSite(t, "#/ebr");
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1; size >>= 1) {
      try {
        for (;;) localStorage.setItem(`filler${key++}`, "x".repeat(size));
      } catch {
        // No room for this size, so try half of it.
      }
    }
  });
  await enter(page, { Lf_mm: 123 });
  await shows(page, ".notices", /storage is full/);
  await shows(page, ".saved", /Not saved/);
  await page.evaluate(() => localStorage.clear());
  await enter(page, { bf_mm: 60 });
  await shows(page, ".saved", /Saved in/);
  await visit(page, server.url);
  await holds(page, "Lf_mm", "123");
});

test("without storage the page works, says so, and can still export", async (t) => {
  const { page, context } = await newPage(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await visit(page, (await serveFor(t)).url);
  await enter(page, { Lf_mm: 123 });
  await shows(page, ".notices", /does not allow storage/);
  assert.match((await downloaded(page, "Export project")).toString(), /"Lf_mm": "123"/);
  await page.reload();
  await holds(page, "Lf_mm", "123");
});
