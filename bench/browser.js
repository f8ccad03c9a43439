// Answers one request on each line of standard input, with the engine's WebAssembly in Chromium.
// The first line that it prints names the browser.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { launch } from "../tests/browser/support/chromium.js";
import { ROOT, serve } from "../tests/browser/support/server.js";

const site = await serve({
  root: join(ROOT, "target/bench-wasm"),
  pages: { "index.html": "" },
  // An isolated page gets the finer clock.
  headers: {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  },
});
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  const engine = await page.evaluateHandle(async (url) => {
    const { default: instantiate, run } = await import(`${url}bench.js`);
    await instantiate({ module_or_path: "bench.wasm" });
    return { run };
  }, site.url);
  console.log(`Chromium ${browser.version()}`);
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(await engine.evaluate((wasm, request) => wasm.run(request), line));
  }
} finally {
  await browser.close();
  await site.stop();
}
