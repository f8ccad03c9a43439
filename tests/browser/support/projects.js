// Ways to work the Projects view.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { eventually } from "./index.js";
import { press } from "./page.js";

/** The schedule's row for the case called `name`. */
export const row = (page, name) =>
  page.locator(".schedule tr").filter({ has: page.getByRole("button", { name, exact: true }) });

/** Waits until the schedule lists exactly these cases, in this order. */
export const lists = (page, names) =>
  eventually(async () =>
    assert.deepEqual(await page.locator(".case-title").allInnerTexts(), names),
  );

/** Imports a project file. */
export const importFile = (page, buffer) =>
  page
    .getByLabel("Import", { exact: true })
    .setInputFiles({ name: "job.json", mimeType: "application/json", buffer });

/** The contents of the file that a button offers. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path());
}

/** Adds the cases of a table to the open project. */
export async function addTable(page, table) {
  await page
    .locator(".cases-in input[type=file]")
    .setInputFiles({ name: "cases.csv", mimeType: "text/csv", buffer: Buffer.from(table) });
  await press(page, "Add these cases");
}

/** Made-up anchorages, of which one passes, one fails and one has no demand. */
export const ANCHORAGES = `name,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm,ffu_MPa,demand,note
Grid A,38,165,1.2,50,300,150,2800,5,
Grid B,38,165,1.2,50,300,150,2800,40,"Soffit, near the drain"
=Grid C,38,165,1.2,80,300,150,2800,,
`;
