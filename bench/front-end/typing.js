// From a keystroke to the painted verdict with its explanation.
import { calculators } from "../../dist/package/bondline.js";
import { THROTTLE, demandFor, longestTask, openExample, selectLastDigit } from "./page.js";
import { figure } from "./support.js";

const KEYSTROKES = 60;
const THROTTLED_KEYSTROKES = 6;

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

/** Types `count` digits, never the same twice in a row, and returns their times in rising order. */
async function type(page, count) {
  const times = [];
  for (let i = 0; i < count; i++) {
    await selectLastDigit(page);
    await page.evaluate(watchKeystroke);
    await page.keyboard.press(String(1 + (i % 9)));
    times.push(await page.evaluate(() => window.painted));
  }
  return times.sort((a, b) => a - b);
}

export async function typing(setting) {
  const rows = [];
  for (const calculator of calculators()) {
    const [usual, ...others] = calculator.models;
    for (const model of [usual, ...others.filter((other) => other.learned)]) {
      const changes = { model: model.name, ...demandFor(calculator, 0.9) };
      const page = await openExample(setting, calculator, changes);
      const times = await type(page, KEYSTROKES);
      const slowed = () => type(page, THROTTLED_KEYSTROKES);
      rows.push([
        `\`${calculator.name}/${model.name}\`${model === usual ? " (default)" : ""}`,
        figure(times[KEYSTROKES / 2]),
        figure(times[Math.ceil(0.95 * KEYSTROKES) - 1]),
        figure(await longestTask(setting.browser, page, slowed)),
      ]);
      await page.close();
    }
  }
  return {
    title: "From a keystroke to the painted result",
    columns: ["Model", "Median, ms", "95th percentile, ms", "Longest task when slowed, ms"],
    rows,
    method:
      `${KEYSTROKES} real key presses in the page, at 1180 × 820 and a pixel ratio of 2, drawn ` +
      "without a GPU. The time runs from the key event until the frame that holds the new " +
      "verdict and its Shapley waterfall has been laid out and painted. It leaves out the idle " +
      "wait for the display's next refresh. The longest task is that of the main thread over " +
      `${THROTTLED_KEYSTROKES} more presses, with the processor slowed ${THROTTLE} times.`,
  };
}
