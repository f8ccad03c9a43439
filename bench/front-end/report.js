// The report of a whole project, from a tap on its link until it is drawn.
import { calculators } from "../../dist/package/bondline.js";
import { link } from "../../tests/browser/support/cases.js";
import { demandFor, openExample } from "./page.js";
import { figure } from "./support.js";

const CASES = 50;

/** Saves each calculator's example in turn, each with another demand. */
async function addCases(page) {
  const all = calculators();
  for (let number = 0; number < CASES; number++) {
    const calculator = all[number % all.length];
    const hash = link(calculator.name, { v: 1, ...demandFor(calculator, 0.6 + number / 100) });
    await page.evaluate((hash) => (location.hash = hash), hash);
    await page.waitForFunction(() => !document.querySelector('input[name="case"]').value);
    await page.locator('input[name="case"]').fill(`Location ${number + 1}`);
  }
}

/** Runs in the page: the time to open the report, and then to show its full working. */
async function timeReport() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const timed = async (act, selector) => {
    const start = performance.now();
    act();
    while (!document.querySelector(selector)) await frame();
    await frame();
    return performance.now() - start;
  };
  const showAll = () => {
    const detail = document.querySelector('select[name="detail"]');
    detail.value = "full";
    detail.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const open = () => document.querySelector('.actions a[href*="/report"]').click();
  return [await timed(open, ".case-sheet"), await timed(showAll, ".worked-part")];
}

export async function report(setting) {
  const page = await openExample(setting, calculators()[0]);
  await addCases(page);
  const times = await page.evaluate(timeReport);
  return {
    title: "A project's report",
    columns: ["Cases", "One page per case, ms", "Full working, ms"],
    rows: [[CASES, ...times.map(figure)]],
    method:
      "From a tap until the report is calculated and drawn, with the calculators' examples in " +
      "turn. The browser's own time to lay out the printed pages comes on top.",
  };
}
