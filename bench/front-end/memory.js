// Whether memory stays flat over many edits and many widgets.
import { shownEstimate } from "../../tests/browser/support/cases.js";
import { figure } from "./support.js";

/** Runs in the page before its own scripts, to get at the module's memory. */
function watchMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    window.moduleMemory ??= instance.exports.memory;
    return instance;
  };
}

/** Runs in the page. Each edit is a new case, whose result and waterfall are worked out and drawn. */
async function edit([from, to]) {
  const [field, output] = ["input[name=fc_MPa]", "output[name=estimate]"].map((name) =>
    document.querySelector(name),
  );
  for (let i = from; i < to; i++) {
    const before = output.dataset.value;
    field.value = (20 + i / 400).toFixed(4);
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    await scheduler.postTask(() => {});
    if (output.dataset.value === before) throw new Error(`Edit ${i} changed nothing.`);
  }
}

/** Runs in the page. */
async function mount([from, to]) {
  for (let i = from; i < to; i++) {
    document.body.innerHTML = `<bondline-calculator calculator="ebr" loading="eager" lf_mm="${100 + i / 10}"></bondline-calculator>`;
    await new Promise((resolve) =>
      document.body.firstChild.addEventListener("bondline-change", resolve),
    );
    if (!document.body.firstChild.result) throw new Error(`Widget ${i} has no result.`);
    await scheduler.postTask(() => {});
  }
  document.body.replaceChildren();
}

async function measure(page, action, count) {
  const session = await page.context().newCDPSession(page);
  async function after(from, to) {
    await page.evaluate(action, [from, to]);
    await page.waitForTimeout(1000);
    await session.send("HeapProfiler.collectGarbage");
    return {
      count: to,
      module_mb: (await page.evaluate(() => window.moduleMemory.buffer.byteLength)) / 1e6,
      heap_mb: (await session.send("Runtime.getHeapUsage")).usedSize / 1e6,
      nodes: (await session.send("Memory.getDOMCounters")).nodes,
    };
  }
  return [await after(0, count / 10), await after(count / 10, count)];
}

export async function memory({ browser, server, url }) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.addInitScript(watchMemory);
  await page.goto(url);
  await shownEstimate(page);
  const edits = await measure(page, edit, 10_000);
  server.pages["host.html"] =
    '<!doctype html><script type="module" src="bondline-widget.js"></script>';
  await page.goto(`${url}host.html`);
  const figures = { edits, mounts: await measure(page, mount, 1_000) };
  const row = (what) => (it) => [
    `${it.count.toLocaleString("en")} ${what}`,
    figure(it.module_mb),
    figure(it.heap_mb),
    String(it.nodes),
  ];
  return {
    title: "Memory over time",
    columns: ["After", "WebAssembly memory, MB", "JavaScript heap, MB", "DOM nodes"],
    rows: [
      ...figures.edits.map(row("edits in the page")),
      ...figures.mounts.map(row("widgets, mounted and removed")),
    ],
    method:
      "Each edit and each widget computes and draws a new case with its explanation. Readings follow a garbage collection.",
  };
}
