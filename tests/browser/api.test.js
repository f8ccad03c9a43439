// The headless API of dist/package, in Node, a page and a worker.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { before, test } from "node:test";
import init, * as bondline from "../../dist/package/bondline.js";
import { PLATE } from "./support/cases.js";
import { DIST, ROOT, newPage, serveFor } from "./support/index.js";

const { BondlineError, calculators, explain, explainBatch, loadModel, predict, predictBatch } =
  bondline;
const sum = (values) => Object.values(values).reduce((a, b) => a + b, 0);
const assertClose = (a, b, tolerance = 1e-9) =>
  assert.ok(Math.abs(a - b) <= tolerance * Math.abs(b), `${a} ≠ ${b}`);
const refuses = (field, message) => (error) =>
  error instanceof BondlineError &&
  error instanceof Error &&
  error.field === field &&
  message.test(error.message);

before(async () => {
  assert.throws(() => predict("ebr", PLATE), /await init\(\)/);
  await assert.rejects(init(new Uint8Array([1, 2, 3])));
  await init();
});

test("a formula gives the value of hand arithmetic", () => {
  // Chen and Teng (2001): 0.427 βp √fc bf Le, with βp = √((2 − r) / (1 + r)) and Le = √(Ef tf / √fc).
  const length = Math.sqrt((165_000 * 1.2) / Math.sqrt(38));
  const expected = (0.427 * Math.sqrt(1.25) * Math.sqrt(38) * 50 * length) / 1000;
  const result = predict("ebr", PLATE, { model: "chen_teng" });
  assertClose(result.estimate, expected);
  assert.deepEqual([result.unit, result.evidence, result.lower90], ["kN", "formula", null]);
  assert.deepEqual(
    predict("ebr", { ...PLATE, fc_MPa: "C30/37", plies: null }, { model: "chen_teng" }),
    result,
  );
});

test("every listed model explains its calculator's example", () => {
  for (const { name, inputs, models } of calculators()) {
    const example = Object.fromEntries(inputs.map((input) => [input.name, input.example]));
    assert.equal(predict(name, example).model, models[0].name);
    for (const model of models) {
      const { base, shapley, estimate } = explain(name, example, { model: model.name });
      assertClose(base + sum(shapley), estimate, 1e-5);
    }
  }
});

test("a background is used whole, and one case explains a difference", () => {
  const background = Array.from({ length: 101 }, (_, i) => ({ ...PLATE, Lf_mm: 40 + i }));
  const mean = sum(predictBatch("ebr", background).map((row) => row.estimate)) / 101;
  assertClose(explain("ebr", PLATE, { background }).base, mean, 1e-6);
  const { base, shapley, estimate } = explain("ebr", PLATE, {
    background: { ...PLATE, bf_mm: 80 },
  });
  assertClose(shapley.bf_mm, estimate - base, 1e-5);
  assert.equal(shapley.fc_MPa, 0);
});

test("a batch keeps its order around bad rows", () => {
  const rows = Array.from({ length: 2100 }, (_, i) => ({ ...PLATE, Lf_mm: i % 700 ? 20 + i : -1 }));
  const answers = predictBatch("ebr", rows);
  assert.equal(answers.length, rows.length);
  assert.deepEqual(
    answers.flatMap((row, i) => ("error" in row ? [[i, row.field]] : [])),
    [
      [0, "Lf_mm"],
      [700, "Lf_mm"],
      [1400, "Lf_mm"],
    ],
  );
  for (const i of [1, 701, 1024, 2099]) assert.deepEqual(answers[i], predict("ebr", rows[i]));
  assert.deepEqual(explainBatch("ebr", [null, PLATE])[1], explain("ebr", PLATE));
});

test("errors name the field, and the module stays usable", () => {
  const expected = predict("ebr", PLATE);
  const throwing = Object.defineProperty({}, "fc_MPa", {
    enumerable: true,
    get: () => assert.fail(),
  });
  for (const [call, field, message] of [
    [() => predict("ebr", { ...PLATE, Ef_GPa: 165000 }), "Ef_GPa", /Did you mean/],
    [() => predict("ebr", { ...PLATE, tf_mm: NaN }), "tf_mm", /finite/],
    [() => predict("ebr", { ...PLATE, tf_mm: true }), "tf_mm", /number/],
    [() => predict("ebr", { ...PLATE, tf_mm: undefined }), "tf_mm", /empty/],
    [() => predict("ebr", { ...PLATE, ffu: 2800 }), "ffu", /no input/],
    [() => predict("ebr", { ...PLATE, FC_MPA: 20 }), "FC_MPA", /twice/],
    [() => predict("ebr"), "inputs", /object/],
    [() => predict("ebr", throwing), "inputs", /object/],
    [() => predict("beam", PLATE), "calculator", /Choose from ebr/],
    [() => predict(7, PLATE), "calculator", /name/],
    [() => predict("ebr", PLATE, { model: "oracle" }), "model", /Choose from/],
    [() => predict("ebr", PLATE, { model: {} }), "model", /loadModel/],
    [() => predict("ebr", PLATE, { modle: "forest" }), "modle", /no such option/],
    [() => predict("ebr", PLATE, "forest"), "options", /object/],
    [() => predictBatch("ebr", PLATE), "rows", /array/],
    [() => explain("ebr", PLATE, { background: [] }), "background", /at least one/],
    [() => explain("ebr", PLATE, { background: [PLATE, {}] }), "background", /Row 2: fc_MPa/],
  ]) {
    assert.throws(call, refuses(field, message), String(call));
    assert.deepEqual(predict("ebr", PLATE), expected);
  }
});

test("a model file gives the shipped model's answers, and a damaged one is refused", async () => {
  const bytes = await readFile(join(ROOT, "models/ebr/forest.bondline"));
  const model = loadModel(bytes);
  assert.deepEqual(explain("ebr", PLATE, { model }), explain("ebr", PLATE, { model: "forest" }));
  assert.throws(() => predict("nsm", PLATE, { model }), refuses("model", /is for ebr/));
  assert.throws(() => loadModel(bytes.subarray(0, 999)), refuses("model", /damaged/));
  assert.throws(() => loadModel("forest.bondline"), refuses("model", /bytes/));
});

test("a page and a worker give Node's digits", async (t) => {
  const pages = {
    "index.html": "<title>Host</title>",
    "job.js": `import init, { explain } from "./bondline.js";
      onmessage = async ({ data }) => { await init(); postMessage(explain("ebr", data)); };`,
  };
  const server = await serveFor(t, { root: join(DIST, "package"), pages });
  const { page } = await newPage(t);
  await page.goto(server.url);
  const answers = await page.evaluate(async (inputs) => {
    const api = await import("./bondline.js");
    await api.default();
    const worker = new Worker("job.js", { type: "module" });
    worker.postMessage(inputs);
    return [
      api.explain("ebr", inputs),
      (await new Promise((resolve) => (worker.onmessage = resolve))).data,
    ];
  }, PLATE);
  assert.deepEqual(answers, [explain("ebr", PLATE), explain("ebr", PLATE)]);
});
