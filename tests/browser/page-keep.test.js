// Projects: nothing is lost or changed in silence.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, eventually, newPage, openSite, serveFor, visit } from "./support/index.js";
import { enter, holds, open, press, shows, words } from "./support/page.js";

const SAMPLE = join(ROOT, "www/cases/samples/version-1.bondline.json");

const load = (page, buffer) =>
  page
    .getByLabel("Import")
    .setInputFiles({ name: "job.json", mimeType: "application/json", buffer });

async function exported(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path());
}

test("a case is saved as one types, and undo takes changes back", async (t) => {
  const { page, server } = await openSite(t, "#/ebr");
  await enter(page, { Lf_mm: 120, bf_mm: 80, case: "<i>Beam</i> B2" });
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
  await shows(page, ".case-list", /^<i>Beam<\/i> B2 [\d-]+ · Externally bonded FRP/);
  assert.equal(await page.locator(".case-list li").count(), 1);
});

test("a reload straight after a keystroke keeps it", async (t) => {
  const { page } = await openSite(t, "#/ebr");
  await enter(page, { Lf_mm: 120, bf_mm: 75 });
  await page.reload();
  await holds(page, "bf_mm", "75");
  await shows(page, ".saved", /Saved in/);
});

test("a link is a copy, and changing it leaves the saved case alone", async (t) => {
  const { page, context } = await openSite(t, "#/ebr");
  await enter(page, { Lf_mm: 120, case: "Mine" });
  await open(page, "Share");
  assert.match(
    await page.locator('[name="script"]').inputValue(),
    /<bondline-calculator .*lf_mm="120"/,
  );
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await shows(page, ".link", /Copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await context.newPage();
  await visit(other, link);
  await holds(other, "Lf_mm", "120");
  await enter(other, { Lf_mm: 90 });
  await open(page, "Projects");
  await eventually(async () => assert.equal(await page.locator(".case-list li").count(), 2));
  await holds(page, "Lf_mm", "120");
  await visit(other, link.replace(/made=\w+/, "made=00000000"));
  await shows(other, ".notices", /made with version “00000000”/);
});

test("a project travels as a file, and a deletion can be undone", async (t) => {
  const { page } = await openSite(t, "#/nsm");
  await enter(page, { Lb_mm: 222, case: "Slab edge" });
  await open(page, "Projects");
  await enter(page, { project: "Bridge 7", author: "Site office" });
  await press(page, "Duplicate");
  await shows(page, ".case-list", /Slab edge \(copy\)/);
  await press(page, "Delete project");
  await shows(page, ".cases", /No cases yet/);
  await press(page, "Undo deletion");
  await holds(page, "project", "Bridge 7");
  const file = await exported(page, "Export");
  const { page: other } = await openSite(t, "#/ebr/projects");
  await load(other, file);
  await holds(other, "author", "Site office");
  assert.equal(await other.locator(".case-list li").count(), 2);
  await press(other, "Open");
  await holds(other, "Lb_mm", "222");
});

test("a damaged or oversized file is refused with its cause", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  const sample = await readFile(SAMPLE);
  for (const [buffer, cause] of [
    [sample.subarray(0, 400), /cut short/],
    [Buffer.from(sample.toString().replace("300", "900")), /checksum is wrong/],
    [Buffer.alloc(5_000_001), /limited to 5 MB/],
  ]) {
    await load(page, buffer);
    await shows(page, ".notices", cause);
  }
  await shows(page, ".cases", /No cases yet/);
});

test("a case says so when a later model changes its answer, until that is accepted", async (t) => {
  const { page } = await openSite(t, "#/ebr/projects");
  await load(page, await readFile(SAMPLE));
  await shows(page, ".case-list", /Model changed: was 20\.0 kN/);
  await press(page, "Open");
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
  assert.match((await exported(page, "Export project")).toString(), /"Lf_mm": "123"/);
  await page.reload();
  await holds(page, "Lf_mm", "123");
});
