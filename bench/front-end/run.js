// Measures dist/ and the command line as their users meet them, and writes target/bench/NAME.json for each section.
// Arguments choose sections.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import init from "../../dist/package/bondline.js";
import { launch } from "../../tests/browser/support/chromium.js";
import { ROOT, serve } from "../../tests/browser/support/server.js";
import { batches } from "./batches.js";
import { loading } from "./loading.js";
import { memory } from "./memory.js";
import { typing } from "./typing.js";

const SECTIONS = { typing, loading, batches, memory };
const folder = join(ROOT, "target/bench");

await init();
await mkdir(folder, { recursive: true });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS)) {
  const [browser, server] = await Promise.all([launch(), serve()]);
  try {
    const section = await SECTIONS[name]({ browser, server, url: server.url });
    await writeFile(join(folder, `${name}.json`), JSON.stringify(section, null, 2));
    console.log(
      [section.title, ...[section.columns, ...section.rows].map((row) => row.join(" | ")), ""].join(
        "\n",
      ),
    );
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
