// Every view on every size of screen, by touch and by keyboard, and on paper.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, eventually, openSite } from "./support/index.js";
import { CALCULATORS, enter, field, open, press, shows } from "./support/page.js";

const SCREENS = [
  [360, 740, "light"],
  [820, 1180, "dark"],
  [844, 390, "light"],
  [1440, 900, "light"],
];

/** What is too small to touch, or sticks out of the screen. */
function misfits() {
  const targets = [...document.querySelectorAll("button, input, select, summary, nav a")];
  const small = targets.filter((target) => {
    // A box to tick is touched by its whole label.
    const { width, height } = (target.closest("label.tick") ?? target).getBoundingClientRect();
    return target.checkVisibility() && Math.min(width, height) < 43.5;
  });
  const wide = document.documentElement.scrollWidth > innerWidth;
  return [
    ...small.map((target) => target.outerHTML.slice(0, 90)),
    ...(wide ? ["The page scrolls sideways"] : []),
  ];
}

for (const [index, [width, height, colorScheme]] of SCREENS.entries()) {
  test(`every view fits and is accessible at ${width} × ${height}, ${colorScheme}`, async (t) => {
    const { page, server } = await openSite(t, "", { viewport: { width, height }, colorScheme });
    for (const calculator of CALCULATORS) {
      const demand = calculator === "corroded" ? "bar_force_kN=30" : "demand=0.9";
      await page.goto(`${server.url}#/${calculator}?${demand}`);
      await page
        .locator(`.top a[href="#/${calculator}"][aria-current="page"]`)
        .waitFor({ state: "attached" });
      await page.evaluate(() => scrollTo(0, 0));
      // The verdict, where there is one, is the answer. Else the estimate is.
      const first = page.locator('.verdict:not(:empty), output[name="estimate"]').first();
      const answer = await first.boundingBox();
      assert.ok(answer.y + answer.height < height, "the answer is on the first screen");
      await enter(page, calculator === "residual" ? { corrosion_pct: 12 } : { fc_MPa: 40 });
      for (const name of await page.locator(".tabs a, .actions a").allInnerTexts()) {
        await open(page, name);
        const busy = page.locator('progress:visible, .chart[aria-busy="true"]:visible');
        await eventually(async () => assert.equal(await busy.count(), 0));
        assert.deepEqual(await page.evaluate(misfits), [], `${calculator}, ${name}`);
        // Each calculator has its turn with axe on one screen.
        if (calculator === CALCULATORS[index]) await assertAccessible(page);
      }
    }
  });
}

test("a chart is sharp, reads out a tap, and follows the theme", async (t) => {
  const { page } = await openSite(t, "#/ebr", { deviceScaleFactor: 2, hasTouch: true });
  const canvas = page.locator(".waterfall canvas");
  await eventually(async () =>
    assert.ok(await canvas.evaluate((it) => it.width === 2 * it.clientWidth)),
  );
  const picture = () => canvas.evaluate((it) => it.toDataURL());
  const light = await picture();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.ok((await picture()) !== light));
  await press(page, "Light or dark");
  await eventually(async () => assert.ok((await picture()) === light));
  await canvas.tap({ position: { x: 300, y: 57 } });
  await shows(page, ".readout", /^Ply thickness 1\.2 mm: \+\d/);
  await page.reload();
  await page.locator('html[data-theme="light"]').waitFor();
});

test("the keyboard reaches the form, the check, the chart and its table", async (t) => {
  const { page } = await openSite(t, "#/ebr?model=chen_teng");
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((it) => document.activeElement.matches(it), selector)) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  await tabTo('[name="Lf_mm"]');
  await page.keyboard.type("100");
  await tabTo('[name="demand"]');
  await page.keyboard.type("6");
  await shows(page, ".verdict", /^OK Utilisation 0\.99/);
  await tabTo("canvas");
  await page.keyboard.press("ArrowUp");
  await shows(page, ".readout", /^This case: 20\.3 kN/);
  await tabTo(".chart button");
  await page.keyboard.press("Enter");
  await shows(page, ".chart table", /Running total/);
});

test("on a phone the answer stays in sight, and a field stays put while it is wrong", async (t) => {
  const { page } = await openSite(t, "#/ebr?model=chen_teng&demand=6", {
    viewport: { width: 390, height: 700 },
  });
  const top = () => field(page, "Lf_mm").evaluate((it) => it.getBoundingClientRect().top + scrollY);
  await field(page, "Lf_mm").focus();
  const before = await top();
  await enter(page, { Lf_mm: "" });
  await page.locator(".refusal").waitFor();
  assert.ok(Math.abs((await top()) - before) <= 1);
  await enter(page, { Lf_mm: 100 });
  await shows(page, ".reminder", /Estimate 20\.3 kN Design 6\.11 kN OK/);
});
