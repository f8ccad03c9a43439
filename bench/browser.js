// Answers one request on each line of standard input, in Chromium: with the npm package if its job
// is "api", and else with the benchmarks' module. The first line that it prints names the browser.
import { createInterface } from "node:readline";
import { launch } from "../tests/browser/support/chromium.js";
import { ROOT, serve } from "../tests/browser/support/server.js";

/** Runs in the page. It gives the function that answers. */
async function start(root) {
  const engine = await import(`${root}target/bench-wasm/bench.js`);
  await engine.default({ module_or_path: `${root}target/bench-wasm/bench.wasm` });
  const api = await import(`${root}dist/package/bondline.js`);
  await api.default();
  return (line) => {
    const { job, calculator, model, cases } = JSON.parse(line);
    if (job !== "api") return engine.run(line);
    const started = performance.now();
    const value = cases.map((inputs) => api.explain(calculator, inputs, { model }));
    const ms = performance.now() - started;
    return JSON.stringify({ value, ms });
  };
}

const site = await serve({
  root: ROOT,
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
  const answer = await page.evaluateHandle(start, site.url);
  console.log(`Chromium ${browser.version()}`);
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(await answer.evaluate((answer, line) => answer(line), line));
  }
} finally {
  await browser.close();
  await site.stop();
}
