// Opening a case in the page, typing in it, and watching its main thread.
import { predict } from "../../dist/package/bondline.js";
import { link, shownEstimate } from "../../tests/browser/support/cases.js";

export const THROTTLE = 4;

/** A demand of `share` times the worked example's resistance, if it has one. */
export function demandFor({ name, inputs }, share) {
  const example = Object.fromEntries(inputs.map((input) => [input.name, input.example]));
  const { resistance } = predict(name, example);
  return resistance ? { demand: Number((share * resistance).toPrecision(3)) } : {};
}

/** A tablet-sized page that shows the worked example of `calculator`, with `changes`. */
export async function openExample({ browser, url }, calculator, changes = {}) {
  const example = calculator.inputs.map((input) => [input.name, input.example ?? ""]);
  const page = await browser.newPage({
    serviceWorkers: "block",
    viewport: { width: 1180, height: 820 },
    deviceScaleFactor: 2,
  });
  await page.goto(url + link(calculator.name, { ...Object.fromEntries(example), ...changes }));
  await shownEstimate(page);
  return page;
}

/** Selects the last digit in the form's first field for a number, which the next key replaces. */
export function selectLastDigit(page) {
  const field = page.locator(".inputs .field input:visible").first();
  return field.evaluate((input) => {
    input.focus();
    input.setSelectionRange(input.value.length - 1, input.value.length);
  });
}

/** The longest task on the page's slowed main thread while `action` runs, from Chromium's trace. */
export async function longestTask(browser, page, action) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"],
  });
  await page.evaluate(() => performance.mark("watching"));
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  const { pid, tid, ts } = traceEvents.find((event) => event.name === "watching");
  const tasks = traceEvents.filter(
    (event) => event.name === "RunTask" && event.pid === pid && event.tid === tid && event.ts > ts,
  );
  return tasks.reduce((longest, task) => Math.max(longest, task.dur ?? 0), 0) / 1000;
}
