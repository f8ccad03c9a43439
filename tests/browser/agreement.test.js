// Every front end gives the same numbers for the same case.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import init, { calculators, explain } from "../../dist/package/bondline.js";
import { estimate, link } from "./support/cases.js";
import { element, explainedBy, openHost } from "./support/host.js";
import { ROOT, eventually, openSite, visit } from "./support/index.js";

// `cargo test` builds it.
const COMMAND = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/bondline");

await init();

function assertAgree(actual, expected, where) {
  if (typeof expected === "number") {
    assert.ok(
      Math.abs(actual - expected) <= 1e-9 * Math.abs(expected),
      `${where}: ${actual} ≠ ${expected}`,
    );
  } else if (typeof expected === "object" && expected !== null) {
    for (const key of Object.keys(expected))
      assertAgree(actual[key], expected[key], `${where} ${key}`);
  } else {
    assert.equal(actual, expected, where);
  }
}

function fromCommandLine(calculator, model, inputs) {
  const given = ["predict", calculator, "-", "--model", model, "--explain", "--format", "json"];
  return JSON.parse(
    execFileSync(COMMAND, given, { input: `${Object.keys(inputs)}\n${Object.values(inputs)}\n` }),
  )[0];
}

for (const { name, inputs, models } of calculators()) {
  test(`page, widget, Node and command line agree to 1e-9 on every ${name} model`, async (t) => {
    const example = inputs
      .filter((input) => input.example !== null)
      .map((input) => [input.name, input.example]);
    const cases = models.map((model, i) => [
      model.name,
      { ...Object.fromEntries(example), fc_MPa: 27.3 + 2 * i },
    ]);
    const site = await openSite(t);
    const host = await openHost(t, "");
    for (const [model, given] of cases) {
      const expected = explain(name, given, { model });
      const {
        estimate: value,
        lower90,
        upper90,
        characteristic,
        design,
        resistance,
        evidence,
        base,
        shapley,
      } = expected;
      const printed = {
        estimate: value,
        lower90,
        upper90,
        characteristic,
        design,
        resistance,
        evidence,
        base,
        shapley,
      };
      assertAgree(fromCommandLine(name, model, given), printed, `command line, ${model}`);

      const html = element({ calculator: name, model, ...given });
      await host.page.locator("main").evaluate((main, html) => (main.innerHTML = html), html);
      assertAgree(await explainedBy(host.widget), expected, `widget, ${model}`);

      await visit(site.page, site.server.url + link(name, { ...given, model }));
      const onPage = async () => Number(await estimate(site.page).getAttribute("data-value"));
      await eventually(async () => assertAgree(await onPage(), value, `page, ${model}`));
    }
  });
}
