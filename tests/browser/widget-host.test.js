// The widget as a guest: what it takes from its host, and what it leaves alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { estimate } from "./support/cases.js";
import { element, explainedBy, openHost, resultOf } from "./support/host.js";
import { eventually, screenshot } from "./support/index.js";

const WIDGET = element({ calculator: "ebr" });
const FAR_BELOW = '<div style="height: 5000px"></div>';

test("a host's styles do not get in, and the widget's do not get out", async (t) => {
  const { page, widget } = await openHost(
    t,
    `<div style="width: 800px">${WIDGET}</div><p class="field result">Host</p>`,
  );
  const looks = () =>
    widget.evaluate((element) =>
      [...element.shadowRoot.querySelectorAll('[part="frame"] *')].map((node) => {
        const { color, font, letterSpacing, textTransform, direction } = getComputedStyle(node);
        return [
          color,
          font,
          letterSpacing,
          textTransform,
          direction,
          node.offsetWidth,
          node.offsetHeight,
        ].join();
      }),
    );
  await explainedBy(widget);
  const before = await looks();
  assert.deepEqual(
    await page.evaluate(() => [document.styleSheets.length, document.adoptedStyleSheets.length]),
    [0, 0],
  );
  const hostile =
    "color: red; font: italic 40px/3 cursive; letter-spacing: 5px; text-transform: uppercase; direction: rtl";
  await page.addStyleTag({
    content: `* { ${hostile.replaceAll(";", " !important;")} } input, canvas, span { display: none }`,
  });
  assert.deepEqual(await looks(), before);
});

test("it fits a narrow container", async (t) => {
  const all = element({
    calculator: "ebr",
    panels: "inputs sketch result explanation formulas sweep working",
  });
  const { page, widget } = await openHost(t, `<div style="width: 320px">${all}</div>`);
  await explainedBy(widget);
  const frame = widget.locator('[part="frame"]');
  assert.equal((await frame.boundingBox()).width, 320);
  assert.ok(await frame.evaluate((box) => box.scrollWidth <= box.clientWidth));
  await screenshot(page, "widget-narrow");
});

test("it touches neither the host's address nor its storage", async (t) => {
  const prepare = () => {
    window.touched = [];
    const watch = (owner, name) =>
      Object.defineProperty(owner, name, { get: () => void window.touched.push(name) });
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches", "history"])
      watch(window, name);
    watch(navigator, "serviceWorker");
    watch(document, "cookie");
  };
  const { page, widget, host } = await openHost(t, WIDGET, { prepare });
  await widget.locator('input[name="Lf_mm"]').fill("100");
  await page.keyboard.press("Enter");
  await explainedBy(widget);
  assert.deepEqual([page.url(), await page.evaluate(() => window.touched)], [host.url, []]);
});

test("twenty independent widgets share one module and one worker, and those off screen wait", async (t) => {
  const prepare = () => {
    const { compile } = WebAssembly;
    window.compiled = 0;
    WebAssembly.compile = (bytes) => (window.compiled++, compile(bytes));
  };
  const twenty = Array.from({ length: 20 }, (_, i) =>
    element({ calculator: "ebr", model: "forest", bf_mm: 20 + 5 * i }),
  );
  const { page, site } = await openHost(t, twenty.join(FAR_BELOW), { prepare });
  const widgets = await page.locator("bondline-calculator").all();
  await explainedBy(widgets[0]);
  assert.equal(await estimate(page).count(), 1);
  assert.equal(await resultOf(widgets[1]), null);
  const estimates = new Set();
  for (const widget of widgets) {
    await widget.evaluate((element) => element.scrollIntoView());
    estimates.add((await explainedBy(widget)).estimate);
  }
  assert.equal(estimates.size, 20);
  assert.deepEqual(site.requests, [...new Set(site.requests)]);
  const modules = site.requests.filter((path) => path.endsWith(".wasm"));
  assert.equal(await page.evaluate(() => window.compiled), modules.length);
  assert.ok(page.workers().length <= 1);
});

test("printing includes a widget that was never on screen", async (t) => {
  const { page, widget } = await openHost(
    t,
    WIDGET + FAR_BELOW + element({ calculator: "fracture" }),
  );
  await explainedBy(widget);
  const last = page.locator("bondline-calculator").last();
  await page.evaluate(() =>
    addEventListener("beforeprint", () => {
      window.printed = document
        .querySelector("main")
        .lastChild.shadowRoot.querySelector("output")?.textContent;
    }),
  );
  assert.equal(await resultOf(last), null);
  await page.pdf();
  assert.match(await page.evaluate(() => window.printed), /\d/);
});

test("a dark widget prints its chart in the light colours", async (t) => {
  const { page } = await openHost(
    t,
    ["dark", "light"]
      .map((theme) => element({ calculator: "ebr", theme, loading: "eager" }))
      .join(""),
  );
  for (const widget of await page.locator("bondline-calculator").all()) await explainedBy(widget);
  await page.evaluate(() => {
    const charts = [...document.querySelectorAll("bondline-calculator")].map((it) =>
      it.shadowRoot.querySelector("canvas"),
    );
    window.alike = () => charts[0].toDataURL() === charts[1].toDataURL();
    addEventListener("beforeprint", () => (window.printedAlike = window.alike()));
  });
  await page.pdf();
  assert.deepEqual(await page.evaluate(() => [window.printedAlike, window.alike()]), [true, false]);
});

test("a removed widget is freed, and one that is moved keeps its entries", async (t) => {
  const { page, widget } = await openHost(t, WIDGET);
  await widget.locator('input[name="Lf_mm"]').fill("77");
  const before = await explainedBy(widget);
  await widget.evaluate((element) => document.body.append(element));
  assert.equal(await widget.locator('input[name="Lf_mm"]').inputValue(), "77");
  await eventually(async () => assert.deepEqual(await resultOf(widget), before));
  await page.evaluate(() => {
    const element = document.querySelector("bondline-calculator");
    window.parts = [element, ...element.shadowRoot.querySelectorAll("canvas, output")].map(
      (node) => new WeakRef(node),
    );
    element.remove();
  });
  const session = await page.context().newCDPSession(page);
  await eventually(async () => {
    await session.send("HeapProfiler.collectGarbage");
    assert.deepEqual(
      await page.evaluate(() =>
        window.parts.map((part) => part.deref()?.localName).filter(Boolean),
      ),
      [],
    );
  });
});

test("its child content stays when scripts are off or the module fails", async (t) => {
  const body = element({ calculator: "ebr" }, "<p>See table 4.</p>");
  const off = await openHost(t, body, { javaScriptEnabled: false });
  assert.ok(await off.page.getByText("See table 4.").isVisible());
  const intercept = (path, response) => path.endsWith(".wasm") && response.writeHead(404).end();
  const { page } = await openHost(t, body, { intercept });
  await page
    .getByRole("alert")
    .filter({ hasText: /could not load/ })
    .waitFor();
  assert.ok(await page.getByText("See table 4.").isVisible());
});

test("it explains under a strict policy, also one that forbids workers", async (t) => {
  for (const workers of ["blob:", "'none'"]) {
    const headers = ({ url }) => ({
      "content-security-policy": `default-src 'self'; script-src ${url} 'wasm-unsafe-eval'; connect-src ${url}; worker-src ${workers}`,
    });
    const { widget, faults } = await openHost(t, element({ calculator: "ebr", model: "forest" }), {
      headers,
    });
    await explainedBy(widget);
    if (workers === "'none'")
      faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("worker-src")));
  }
});
