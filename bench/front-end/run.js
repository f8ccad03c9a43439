// Measures dist/ and the command line as their users meet them. Each part writes its section of
// docs/speed.md. Arguments choose parts.
import init from "../../dist/package/bondline.js";
import { launch } from "../../tests/browser/support/chromium.js";
import { serve } from "../../tests/browser/support/server.js";
import { publish } from "../publish.js";
import { batches } from "./batches.js";
import { loading } from "./loading.js";
import { memory } from "./memory.js";
import { report } from "./report.js";
import { typing } from "./typing.js";
import { views } from "./views.js";

const PARTS = { typing, views, report, loading, batches, memory };

await init();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const [browser, server] = await Promise.all([launch(), serve()]);
  try {
    await publish(await PARTS[name]({ browser, server, url: server.url }));
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
