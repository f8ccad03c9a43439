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

const JOINT = { ...PLATE, ffu_MPa: 2800 };

test("a demand gives a verdict, in a check and in each row of a batch", () => {
  const { resistance, verdict } = predict("ebr", JOINT);
  assert.equal(verdict, null);
  const rows = [0.99, 1.01, -1].map((share) => ({ ...JOINT, demand: share * resistance }));
  const [below, above, wrong] = predictBatch("ebr", rows);
  assert.deepEqual([below.verdict, above.verdict, wrong.field], ["ok", "fails", "demand"]);
  assertClose(above.utilisation, 1.01);
  assert.equal(above.checks.find(({ mode }) => mode === above.governs).resistance, resistance);
  assert.deepEqual(bondline.check("ebr", rows[0]), below);
  assert.equal(bondline.check("ebr", { ...PLATE, demand: "1000 N" }).verdict, "not_verified");
  assert.throws(() => bondline.check("ebr", JOINT), refuses("demand", /needs a design demand/));
  const concrete = { fc_MPa: 38, dmax_mm: 16, w_b: 0.5, demand: 1 };
  assert.throws(() => predict("fracture", concrete), refuses("demand", /takes no demand/));
});

test("inputs from a getter or a prototype are read", () => {
  class Joint {
    get plies() {
      return 2;
    }
  }
  const expected = predict("ebr", { ...JOINT, plies: 2, demand: 5 });
  assert.deepEqual(predict("ebr", Object.assign(new Joint(), JOINT, { demand: 5 })), expected);
  assert.deepEqual(predict("ebr", Object.create({ ...JOINT, plies: 2, demand: 5 })), expected);
});

test("the working reaches the estimate, and ends in each mode", () => {
  const inputs = { ...JOINT, demand: 5 };
  const [parts, result] = [bondline.working("ebr", inputs), predict("ebr", inputs)];
  const length = parts[0].lines.find(({ symbol }) => symbol === "Le");
  assert.deepEqual([length.numbers, length.unit], ["√(198000/√38)", "mm"]);
  assertClose(parts[0].lines.at(-1).value, result.estimate);
  assert.deepEqual(
    parts.slice(1).map((part) => part.check),
    result.checks,
  );
});

test("what sizing offers passes when it is checked again", () => {
  const inputs = { ...JOINT, demand: 14 };
  assert.equal(predict("ebr", inputs).verdict, "fails");
  const passing = bondline.size("ebr", inputs).options.filter((option) => option.passes);
  assert.ok(passing.length > 0);
  for (const option of passing)
    assert.deepEqual(bondline.check("ebr", { ...inputs, ...option.inputs }), option.result);
  assert.ok(bondline.size("ebr", { ...JOINT, demand: 5000 }).advice.length > 0);
  assert.throws(() => bondline.size("ebr", JOINT), refuses("demand", /design demand/));
  assert.throws(() => bondline.size("ebr", inputs, { units: "m" }), refuses("units", /"us"/));
});

test("a calibrated model moves towards the site's tests", () => {
  const tests = [18, 19, 20].map((Pu_kN) => ({ ...JOINT, Pu_kN }));
  const model = bondline.calibrate("ebr", tests);
  const [before, after] = [undefined, model].map((model) => predict("ebr", JOINT, { model }));
  assert.ok(after.estimate > 18 && after.estimate < 22 && before.estimate > 22);
  assert.equal(model.site_tests[2].before, before.estimate);
  const first = bondline.calibrate("ebr", tests.slice(0, 2));
  const both = bondline.calibrate("ebr", tests.slice(2), { model: first });
  assert.deepEqual(both.site_tests, model.site_tests);
  const unmeasured = [tests[0], JOINT];
  assert.throws(() => bondline.calibrate("ebr", unmeasured), refuses("tests", /Test 2.*Pu_kN/));
});

test("a softening curve encloses the fracture energy", () => {
  const concrete = { GF_N_m: 120, fctm_MPa: 3, Ec_GPa: 30 };
  const line = bondline.softening(concrete, { law: "linear" });
  assertClose(line.points[1][0], (2 * 0.12) / 3);
  assertClose(line.characteristic_length_mm, (30_000 * 0.12) / 9);
  const { points } = bondline.softening(concrete);
  const strips = points
    .slice(1)
    .map(([x, y], at) => ((x - points[at][0]) * (y + points[at][1])) / 2);
  assertClose(sum(strips), 0.12);
  assert.throws(() => bondline.softening(concrete, { law: "cubic" }), refuses("law", /linear/));
});
