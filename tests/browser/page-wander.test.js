// A seeded walk through the page's controls. The harness fails it on any uncaught error or panic.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite } from "./support/index.js";

const STEPS = 400;

/** Works controls at random, and returns the first nonsense that shows. */
async function wander([seed, steps]) {
  const pick = (items) =>
    items[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * items.length)];
  const texts = ["", "0", "0,5", "2", "8", "25", "40", "150", "1e9", "-", "C30/37"];
  const kinds = ["input[type=text]", "select", "button", ".tabs a, .actions a", "nav a", "summary"];
  for (let step = 0; step < steps; step++) {
    const usable = (it) =>
      it.checkVisibility() && !/Print|Export|Copy|Save|template/i.test(it.innerText);
    const control = pick([...document.querySelectorAll(pick(kinds))].filter(usable));
    if (control?.matches("input, select")) {
      // A refused value hides most of the page, so a field is mended when its turn comes again.
      const mend = control.getAttribute("aria-invalid") === "true" && control.dataset.good;
      control.dataset.good ??= control.value;
      control.value = control.options ? pick([...control.options]).value : mend || pick(texts);
      control.dispatchEvent(new Event(control.options ? "change" : "input", { bubbles: true }));
    } else {
      control?.click();
    }
    await new Promise((resume) => setTimeout(resume));
    const nonsense = /.{0,60}\b(NaN|inf|undefined)\b.{0,60}/.exec(document.body.innerText);
    if (nonsense) return `${location.hash}: ${nonsense[0]}`;
    if (step % 8 === 0 && document.querySelector(".refusal"))
      document.querySelector('[aria-label="Undo"]').click();
  }
  return "";
}

for (const seed of [1, 20270102]) {
  test(`no run of actions breaks the page or shows nonsense (seed ${seed})`, async (t) => {
    const { page } = await openSite(t, "#/ebr?demand=10");
    assert.equal(await page.evaluate(wander, [seed, STEPS]), "");
  });
}
