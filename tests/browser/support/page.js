// Ways to work the full page as a user does.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, eventually } from "./index.js";

/** Every calculator has a folder of models. */
export const CALCULATORS = readdirSync(join(ROOT, "models"));

/** The form field called `name`. */
export const field = (page, name) =>
  page.locator(`:is(input, select, textarea)[name="${name}"]`).first();

/** The words of the first element that `selector` finds, with plain spaces. */
export const words = async (page, selector) =>
  (await page.locator(selector).first().innerText()).replace(/\s+/g, " ");

/** Waits until the words of `selector` match `pattern`. */
export const shows = (page, selector, pattern) =>
  eventually(async () => assert.match(await words(page, selector), pattern));

/** Waits until the field called `name` holds `value`. */
export const holds = (page, name, value) =>
  eventually(async () => assert.equal(await field(page, name).inputValue(), value));

/** The unrounded estimate, in the unit of the result's name. */
export const estimate = async (page) =>
  parseFloat(await page.locator('output[name="estimate"]').getAttribute("data-value"));

/** Waits until the estimate is `value`, to a relative `tolerance`. */
export const estimates = (page, value, tolerance = 1e-9) =>
  eventually(async () => {
    const shown = await estimate(page);
    assert.ok(Math.abs(shown / value - 1) <= tolerance, `${shown} is not ${value}`);
  });

/** Types or chooses each value. */
export async function enter(page, values) {
  for (const [name, value] of Object.entries(values)) {
    const isList = await field(page, name).evaluate((element) => element.tagName === "SELECT");
    await (isList ? field(page, name).selectOption(value) : field(page, name).fill(String(value)));
  }
}

/** The message that describes the field called `name`. */
export const problem = async (page, name) =>
  page.locator(`#${await field(page, name).getAttribute("aria-describedby")}`).textContent();

export const press = (scope, name) =>
  scope.getByRole("button", { name, exact: true }).first().click();

/** Opens a view by its link, and waits until it shows. */
export async function open(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await page.locator('a[aria-current="page"]', { hasText: name }).waitFor();
}

/** The rows of the table that the first chart in `selector` offers, its heading first. */
export async function chartTable(page, selector) {
  const chart = page.locator(`${selector} .chart[aria-busy="false"]`).first();
  if (!(await chart.locator("table").count())) await press(chart, "Table");
  await chart.locator("table").waitFor();
  return chart
    .locator("tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/\s+/g, " "))),
    );
}

/** The number that a shown text begins with. */
export const number = (text) => parseFloat(text.replace("−", "-"));
