// File pickers and downloads in WebKit, the engine of an iPad. All values are made up.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, eventually, serveFor } from "../browser/support/index.js";
import { ANCHORAGES } from "../browser/support/projects.js";
import { BROWSERS } from "./drivers.js";

const { program, open } = BROWSERS.find(({ name }) => name === "WebKit");

/**
 * Under automation WebKitGTK saves no `blob:` address, even from a page of one line. So the page's
 * blob is handed on under its name as a `data:` address, which WebKitGTK does save.
 */
function saveBlobsAsData() {
  const { createObjectURL } = URL;
  const { click } = HTMLAnchorElement.prototype;
  const blobs = new Map();
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => click.call(Object.assign(this, { href: reader.result }));
    reader.readAsDataURL(blobs.get(this.href));
  };
}

const options = { skip: !program && "WebKit is not installed", timeout: 240_000 };

test("WebKit picks and saves files", options, async (t) => {
  const browser = await open(t, program);
  const { url } = await serveFor(t);
  const file = (name) => join(browser.downloads, name);
  const shows = (selector, pattern) =>
    eventually(async () => {
      const text = await browser.run((it) => document.querySelector(it).textContent, selector);
      assert.match(text, pattern);
    });
  const saved = (name, pattern) =>
    eventually(async () => assert.match(await readFile(file(name), "utf8"), pattern));
  await browser.go(`${url}#/ebr/projects`);
  await browser.run(saveBlobsAsData);

  await t.test("a table becomes cases, and the cases a table", async () => {
    await writeFile(file("cases.csv"), ANCHORAGES);
    await browser.pick("Choose a table", file("cases.csv"));
    await browser.press("Add these cases");
    await shows(".schedule-tally", /3 cases/);
    await browser.press("Save as CSV: Externally bonded FRP");
    await saved("My project ebr.csv", /Grid B,.*,fails/);
  });

  await t.test("a project with a logo is saved, and opens again", async () => {
    await browser.pick("Choose a logo", join(ROOT, "www/static/icon-192.png"));
    await shows(".project-details", /Remove logo/);
    await browser.press("Export");
    await saved("My project.bondline.json", /data:image\/png[^]*\n}\n$/);
    await browser.pick("Import", file("My project.bondline.json"));
    await shows("[name=projects]", /My project \(imported\)/);
    await shows(".schedule-tally", /3 cases/);
  });

  await t.test("a testing machine's .dat file is offered and read", async () => {
    await browser.run(() => void (location.hash = "/fracture/tools"));
    await writeFile(file("sizes.dat"), "ligament_mm\tGF_N_m\n50\t96\n100\t128\n400\t152\n");
    await browser.pick("Choose tests", file("sizes.dat"));
    await shows(".size-effect", /160\sN\/m/);
    assert.equal(await browser.run(() => document.querySelector(".size-effect input").accept), "");
  });
});
