// The main job in the two engines that the other browser tests do not use.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import init, { explain, predict } from "../../dist/package/bondline.js";
import { PLATE, link } from "../browser/support/cases.js";
import { SINGLE_FILE, eventually, serveFor } from "../browser/support/index.js";
import { BROWSERS } from "./drivers.js";

await init();

function readPage() {
  const canvas = [...document.querySelectorAll("canvas")].find((canvas) => canvas.offsetWidth);
  return {
    estimate: document.querySelector('output[name="estimate"]').textContent,
    painted: canvas
      .getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.some(Boolean),
  };
}

function enter(name, text) {
  const field = document.querySelector(`input[name="${name}"]`);
  field.value = text;
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

function chooseTable(text) {
  const [chooser, transfer] = [
    document.querySelector('.table-in input[type="file"]'),
    new DataTransfer(),
  ];
  transfer.items.add(new File([text], "cases.csv"));
  chooser.files = transfer.files;
  chooser.dispatchEvent(new Event("change", { bubbles: true }));
}

function press(label) {
  [...document.querySelectorAll("button")].find((button) => button.textContent === label).click();
}

async function calculates(browser, url) {
  const shows = (inputs) =>
    eventually(async () => {
      const { estimate, painted } = await browser.run(readPage);
      assert.ok(
        Math.abs(parseFloat(estimate) / predict("ebr", inputs).estimate - 1) < 0.005,
        estimate,
      );
      assert.ok(painted);
    });
  await browser.go("about:blank");
  await browser.go(url + link("ebr", PLATE));
  await shows(PLATE);
  await browser.run(enter, "tf_mm", "0,5");
  await shows({ ...PLATE, tf_mm: 0.5 });

  // A batch runs in a worker, on the module that is loaded on demand.
  await browser.run(() => void (location.hash = "/ebr/batch"));
  await eventually(() =>
    browser.run(chooseTable, `id,${Object.keys(PLATE)}\nBeam 7,${Object.values(PLATE)}`),
  );
  await eventually(() => browser.run(press, "Compute"));
  const firstRow = () =>
    browser.run(() => document.querySelector(".batch-results tbody tr").textContent);
  assert.ok((await eventually(firstRow)).includes(predict("ebr", PLATE).estimate.toFixed(1)));
}

for (const { name, program, open } of BROWSERS) {
  test(name, { skip: !program && `${name} is not installed`, timeout: 240_000 }, async (t) => {
    const browser = await open(t, program);
    const site = await serveFor(t, { headers: { "access-control-allow-origin": "*" } });

    await t.test("the page calculates, draws and computes a batch", () =>
      calculates(browser, site.url),
    );

    await t.test("a widget from another origin gives Node's digits", async (t) => {
      const html = `<script type="module" src="${site.url}bondline-widget.js"></script>
        <bondline-calculator calculator="ebr" model="forest"></bondline-calculator>`;
      await browser.go((await serveFor(t, { pages: { "index.html": html } })).url);
      const result = () => browser.run(() => document.querySelector("bondline-calculator").result);
      await eventually(async () =>
        assert.deepEqual(
          await result(),
          explain("ebr", { ...PLATE, ffu_MPa: 2800 }, { model: "forest" }),
        ),
      );
    });

    await t.test("the page opens with the server stopped", async () => {
      // In a private window, WebKit empties the offline copy once its worker has been idle.
      if (name === "WebKit") await sleep(12_000);
      await browser.go(site.url);
      const state = () => browser.run(() => document.querySelector(".offline").dataset.state);
      await eventually(async () => assert.equal(await state(), "ready"));
      await site.stop();
      await calculates(browser, site.url);
    });

    await t.test("the single file works from file://", () => calculates(browser, SINGLE_FILE));
  });
}
