// Long tables through the page, the JavaScript API and the command line.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../tests/browser/support/server.js";
import { figure, peakMemory, plates } from "./support.js";

const JOBS = [
  ["predict", 10_000],
  ["predict", 100_000],
  ["explain", 1_000],
  ["explain", 10_000],
];

async function assertRows(path, count) {
  assert.equal((await readFile(path, "utf8")).trimEnd().split("\n").length, count + 1);
}

async function inPage({ browser, url }, job, count, table) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(300_000);
  await page.goto(`${url}#/ebr/batch`);
  const chooser = page.getByLabel("Choose a table").first();
  await chooser.waitFor({ state: "attached" });
  const start = performance.now();
  await chooser.setInputFiles(table);
  await page.getByLabel("Shapley values for every row").setChecked(job === "explain");
  await page.getByRole("button", { name: "Compute", exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download CSV" }).click(),
  ]);
  const ms = performance.now() - start;
  await assertRows(await download.path(), count);
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => peakMemory(id));
  await page.close();
  return { ms, peak_mb: Math.max(...peaks) || null };
}

function inNode(job, count) {
  return JSON.parse(
    execFileSync(process.execPath, [join(ROOT, "bench/front-end/batch-in-node.js"), count, job]),
  );
}

async function onCommandLine(job, count, table) {
  const out = `${table}.out.csv`;
  const given = [
    "predict",
    "ebr",
    table,
    "--out",
    out,
    ...(job === "explain" ? ["--explain"] : []),
  ];
  const start = performance.now();
  const child = spawn(join(ROOT, "target/release/bondline"), given, { stdio: "ignore" });
  let peak_mb = null;
  const watch = setInterval(() => (peak_mb = peakMemory(child.pid) ?? peak_mb), 4);
  const [status] = await once(child, "exit").finally(() => clearInterval(watch));
  const ms = performance.now() - start;
  assert.equal(status, 0);
  await assertRows(out, count);
  await rm(out);
  return { ms, peak_mb };
}

export async function batches(setting) {
  const folder = await mkdtemp(join(tmpdir(), "bondline-bench-"));
  const table = join(folder, "cases.csv");
  const [figures, rows] = [{}, []];
  try {
    for (const [job, count] of JOBS) {
      const cases = plates(count);
      await writeFile(table, [Object.keys(cases[0]), ...cases.map(Object.values)].join("\n"));
      const ways = (figures[`${job}-${count}`] = {
        page: await inPage(setting, job, count, table),
        api: inNode(job, count),
        command_line: await onCommandLine(job, count, table),
      });
      const cells = Object.values(ways).flatMap(({ ms, peak_mb }) => [
        figure(ms / 1000),
        figure(peak_mb),
      ]);
      rows.push([
        `${count.toLocaleString("en")} ${job === "explain" ? "explanations" : "predictions"}`,
        ...cells,
      ]);
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  return {
    title: "Batches",
    columns: [
      "Batch",
      "Page, s",
      "Peak MB",
      "JavaScript API, s",
      "Peak MB",
      "Command line, s",
      "Peak MB",
    ],
    rows,
    method:
      "Computed cases under the default `ebr` model, one run each. The page is timed from choosing the CSV file to the download " +
      "of its results, which includes loading its worker and drawing its plots. The API runs in Node, from an array of objects " +
      `to another. The command line goes from CSV to CSV on ${availableParallelism()} cores. Memory is the peak resident size ` +
      "of the whole process: Chromium's renderer, Node or `bondline`.",
    figures,
  };
}
