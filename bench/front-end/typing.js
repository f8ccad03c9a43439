// From a keystroke to the painted result with its explanation.
import { calculators } from "../../dist/package/bondline.js";
import { link, shownEstimate } from "../../tests/browser/support/cases.js";
import { against, figure } from "./support.js";

const FRAME_MS = 1000 / 60;
const LONG_TASK_MS = 50;
const KEYSTROKES = 60;
const THROTTLED_KEYSTROKES = 12;

/** Runs in the page. After it, `window.painted` promises the time that the next keystroke took. */
function watchKeystroke() {
  const waterfall = document.querySelector('[part~="waterfall"]');
  const afterTask = () =>
    new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
  const isCurrent = () => !waterfall.querySelector('[aria-busy="true"]');
  const explained = () =>
    new Promise((resolve) => {
      const observer = new MutationObserver(
        () => isCurrent() && (observer.disconnect(), afterTask().then(resolve)),
      );
      observer.observe(waterfall, { subtree: true, attributeFilter: ["aria-busy"] });
    });
  window.painted = new Promise((resolve) =>
    addEventListener("keydown", resolve, { once: true }),
  ).then(async (key) => {
    await new Promise((resolve) => addEventListener("input", resolve, { once: true }));
    await afterTask();
    if (!isCurrent()) await explained();
    const drawn = performance.now();
    await new Promise(requestAnimationFrame);
    const idle = performance.now() - drawn;
    await afterTask();
    return performance.now() - key.timeStamp - idle;
  });
}

/** Changes the last digit of the concrete's strength `count` times, never to the same case twice in a row. */
async function type(page, count) {
  const field = page.locator('input[name="fc_MPa"]');
  const times = [];
  for (let i = 0; i < count; i++) {
    await field.evaluate(
      (input) => (
        input.focus(),
        input.setSelectionRange(input.value.length - 1, input.value.length)
      ),
    );
    await page.evaluate(watchKeystroke);
    await page.keyboard.press(String(i % 10));
    times.push(await page.evaluate(() => window.painted));
  }
  return times.sort((a, b) => a - b);
}

/** The longest task on the page's main thread while `action` runs, from Chromium's trace. */
async function longestTask(browser, page, action) {
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"],
  });
  await page.evaluate(() => performance.mark("typing"));
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid, ts } = traceEvents.find((event) => event.name === "typing");
  const tasks = traceEvents.filter(
    (event) => event.name === "RunTask" && event.pid === pid && event.tid === tid && event.ts > ts,
  );
  return tasks.reduce((longest, task) => Math.max(longest, task.dur ?? 0), 0) / 1000;
}

export async function typing({ browser, url }) {
  const figures = {};
  for (const { name, inputs, models } of calculators()) {
    const example = Object.fromEntries(inputs.map((input) => [input.name, input.example ?? ""]));
    for (const model of models.filter((model, i) => i === 0 || model.learned)) {
      const page = await browser.newPage({
        serviceWorkers: "block",
        viewport: { width: 1180, height: 820 },
        deviceScaleFactor: 2,
      });
      await page.goto(url + link(name, { ...example, model: model.name }));
      await shownEstimate(page);
      const times = await type(page, KEYSTROKES);
      await (
        await page.context().newCDPSession(page)
      ).send("Emulation.setCPUThrottlingRate", { rate: 4 });
      figures[`${name}/${model.name}`] = {
        default: model === models[0],
        median_ms: times[KEYSTROKES / 2],
        p95_ms: times[Math.ceil(0.95 * KEYSTROKES) - 1],
        throttled_longest_task_ms: await longestTask(browser, page, () =>
          type(page, THROTTLED_KEYSTROKES),
        ),
      };
      await page.close();
    }
  }
  return {
    title: "From a keystroke to the painted result",
    columns: ["Model", "Median, ms", "95th percentile, ms", "Longest task at 4× throttle, ms"],
    rows: Object.entries(figures).map(([name, it]) => [
      `\`${name}\`${it.default ? " (default)" : ""}`,
      figure(it.median_ms),
      against(it.p95_ms, it.default ? FRAME_MS : Infinity),
      against(it.throttled_longest_task_ms, LONG_TASK_MS),
    ]),
    method:
      `${KEYSTROKES} real key presses in the page, at 1180 × 820 and a pixel ratio of 2, drawn without a GPU. The time runs from ` +
      "the key event until the frame that holds the new result and its Shapley waterfall has been laid out and painted. " +
      "It leaves out the idle wait for the display's next refresh. The targets are one 60 Hz frame (16.7 ms) for the " +
      `defaults, and no main-thread task above ${LONG_TASK_MS} ms with the processor slowed fourfold, over ` +
      `${THROTTLED_KEYSTROKES} more presses.`,
    figures,
  };
}
