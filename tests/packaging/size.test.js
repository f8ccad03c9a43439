// The first download, for each calculator under its default model.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import init, { calculators } from "../../dist/package/bondline.js";
import { DIST, newPage, serveFor } from "../browser/support/index.js";
import { pageDownload, widgetDownload } from "../browser/support/size.js";

await init();

/** A beam checks the ends of its FRP as joints, so it brings two more calculators with it. */
const BEAM_WIDGET_KB = 495;

for (const [what, folder, download, limit] of [
  ["the page", "site", pageDownload, 650],
  ["a site's widget", "site", widgetDownload, 450],
  ["the package's widget", "package", widgetDownload, 450],
]) {
  test(`each first result in ${what} keeps to its limit`, async (t) => {
    const server = await serveFor(t, { root: join(DIST, folder) });
    for (const { name } of calculators()) {
      const { files, total } = await download((await newPage(t)).page, server, name);
      t.diagnostic(`${name}: ${total} bytes`);
      const most = download === widgetDownload && name === "flexure" ? BEAM_WIDGET_KB : limit;
      assert.ok(total <= 1000 * most, `${name}: ${total} bytes, ${JSON.stringify(files)}`);
    }
  });
}
