// The tarball that `npm pack` makes, in the hands of a user.
import assert from "node:assert/strict";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import * as vite8 from "vite";
import * as vite7 from "vite-7";
import init, { calculators, explain } from "../../dist/package/bondline.js";
import { PLATE, shownEstimate } from "../browser/support/cases.js";
import { onPath } from "../browser/support/chromium.js";
import { DIST, ROOT, eventually, newPage, serveFor, visit } from "../browser/support/index.js";
import { run, scratch } from "./support.js";

await init();
const expected = explain("ebr", PLATE, { model: "gpr" });
const ofExample = explain("ebr", { ...PLATE, ffu_MPa: 2800 }, { model: "gpr" });
const tool = (name) => join(ROOT, "node_modules/.bin", name);

async function assertAppWorks(t, url) {
  const { page } = await newPage(t);
  await page.goto(url);
  await eventually(async () =>
    assert.deepEqual(JSON.parse(await page.locator("pre").textContent()), expected),
  );
  await eventually(async () => assert.equal(await page.title(), String(expected.estimate)));
  return page;
}

test("the npm package", async (t) => {
  const app = await scratch(t);
  await cp(join(ROOT, "tests/packaging/app"), app, { recursive: true });
  await writeFile(join(app, "package.json"), '{ "type": "module" }');
  const tarball = (await run(app, "npm", "pack", "--silent", join(DIST, "package"))).trim();
  await run(app, "npm", "install", "--offline", `./${tarball}`);
  const installed = join(app, "node_modules/bondline");

  await t.test("runs in Node", async () => {
    const program = `import init, { explain } from "bondline"; import "bondline/widget"; await init();
      console.log(JSON.stringify(explain("ebr", ${JSON.stringify(PLATE)}, { model: "gpr" })));`;
    await writeFile(join(app, "node.js"), program);
    assert.deepEqual(JSON.parse(await run(app, process.execPath, "node.js")), expected);
  });

  await t.test("type-checks under strict TypeScript", async () => {
    const strict = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2022"];
    await run(app, tool("tsc"), ...strict, "--module", "nodenext", "main.ts");
  });

  await t.test("runs in a built Vite app", async (t) => {
    await run(app, join(ROOT, "node_modules/vite/bin/vite.js"), "build", "--base", "./");
    const page = await assertAppWorks(
      t,
      (await serveFor(t, { root: join(app, "dist"), base: "/app/" })).url,
    );
    await visit(page, await page.locator('bondline-calculator [part="link"]').getAttribute("href"));
    assert.match(await shownEstimate(page), /\d/);
  });

  async function develop(t, vite, settings) {
    const server = await vite.createServer({
      root: app,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
      ...settings,
    });
    t.after(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  }

  await t.test("runs under Vite 8's development server", async (t) => {
    await assertAppWorks(t, await develop(t, vite8));
  });

  await t.test("names the setting that Vite 7's development server needs", async (t) => {
    const { page, faults } = await newPage(t);
    await page.goto(await develop(t, vite7));
    await eventually(() => assert.match(faults.join(), /optimizeDeps: { exclude/));
    await page.close();
    faults.length = 0;
  });

  await t.test("runs under Vite 7's development server with that setting", async (t) => {
    await assertAppWorks(t, await develop(t, vite7, { optimizeDeps: { exclude: ["bondline"] } }));
  });

  await t.test("has every input in its custom-elements manifest", async () => {
    const { modules } = JSON.parse(await readFile(join(installed, "custom-elements.json")));
    const attributes = modules[0].declarations[0].attributes.map(({ name }) => name);
    const inputs = calculators().flatMap(({ inputs }) =>
      inputs.map(({ name }) => name.toLowerCase()),
    );
    assert.deepEqual(
      inputs.filter((name) => !attributes.includes(name)),
      [],
    );
  });

  await t.test(
    "works in a MkDocs build",
    { skip: !onPath("mkdocs") && "mkdocs is not installed" },
    async (t) => {
      const guide = await scratch(t);
      await mkdir(join(guide, "docs/bondline"), { recursive: true });
      for (const file of ["bondline-widget.js", "bondline.wasm", "bondline.html"]) {
        await cp(join(installed, file), join(guide, "docs/bondline", file));
      }
      const [, settings] = (await readFile(join(installed, "widget.md"), "utf8")).match(
        /```yaml\n(.*?)```/s,
      );
      await writeFile(
        join(guide, "mkdocs.yml"),
        `site_name: Guide\ntheme: { name: mkdocs, highlightjs: false }\n${settings}`,
      );
      const element =
        '<bondline-calculator calculator="ebr" model="gpr">Loading</bondline-calculator>';
      await writeFile(join(guide, "docs/anchorage.md"), `# Anchorage\n\n<div>${element}</div>\n`);
      await run(guide, "mkdocs", "build", "--strict");
      const { page } = await newPage(t);
      await page.goto(`${(await serveFor(t, { root: join(guide, "site") })).url}anchorage/`);
      const result = () => page.locator("bondline-calculator").evaluate((widget) => widget.result);
      await eventually(async () => assert.deepEqual(await result(), ofExample));
    },
  );
});
