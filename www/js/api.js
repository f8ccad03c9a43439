// The npm package's headless API. pkg-config/npm/bondline.d.ts documents it.
import { ModelHandle, listCalculators, loadExtras, softeningCurve } from "@built/engine";
import { EXTRAS, MODULE_URL } from "@built/settings";
import { startEngine } from "./engine.js";
import { compileFrom, decode, once, requireSimd } from "./load.js";

/** @typedef {{ model?: unknown, background?: unknown, units?: unknown, law?: unknown }} Options */

export class BondlineError extends Error {
  /** @param {Refusal} refusal */
  constructor({ error, field, problems }) {
    super(error);
    this.name = "BondlineError";
    this.field = field;
    this.problems = problems;
  }
}

let started = false;
/** @type {WeakMap<object, ModelHandle>} */
const loadedModels = new WeakMap();

/**
 * @param {string} field
 * @param {string} message
 * @returns {never}
 */
function refuse(field, message) {
  throw new BondlineError({ error: `${field}: ${message}`, field, problems: [{ field, message }] });
}

/**
 * Calls the engine, and turns what it refuses into an error.
 * @template T
 * @param {() => T} call
 */
function withEngine(call) {
  if (!started) throw new Error("Bondline has not started. Call `await init()` first.");
  try {
    return call();
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new BondlineError(/** @type {Refusal} */ (thrown));
  }
}

/** @param {string | URL | BufferSource | WebAssembly.Module} source */
async function compileSource(source) {
  requireSimd();
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  // Node cannot fetch files. Asking for its module in this way keeps bundlers from looking for it.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!files || /^(https?|data|blob):/.test(String(source))) return compileFrom(source);
  return WebAssembly.compile(
    await files.readFile(String(source).startsWith("file:") ? new URL(source) : source),
  );
}

const init = once(async (/** @type {Parameters<typeof compileSource>[0] | undefined} */ source) => {
  const module = await compileSource(source ?? MODULE_URL);
  const { memory } = await startEngine(module, (file) => WebAssembly.compile(decode(EXTRAS[file])));
  await loadExtras();
  started = true;
  return { memory };
});
export default init;

/**
 * The options of a call, which takes those that are `known`.
 * @param {Options | null | undefined} options
 * @param {string[]} known
 */
function readOptions(options, known) {
  if (typeof (options ?? {}) !== "object") refuse("options", "Give them as an object.");
  for (const name of Object.keys(options ?? {})) {
    if (!known.includes(name)) refuse(name, `There is no such option. Use ${known.join(" or ")}.`);
  }
  return options ?? {};
}

/**
 * Calls the engine with a calculator's model: one by name, one that was loaded, or the default.
 * @template T
 * @param {unknown} calculator
 * @param {unknown} model
 * @param {(handle: ModelHandle) => T} call
 */
function withModel(calculator, model, call) {
  if (typeof calculator !== "string") refuse("calculator", 'Give its name, such as "ebr".');
  return withEngine(() => {
    if (typeof model === "string" || model === undefined || model === null) {
      const named = ModelHandle.named(calculator, model);
      try {
        return call(named);
      } finally {
        named.free();
      }
    }
    const loaded =
      loadedModels.get(model) ??
      refuse("model", "Give a model's name, or what loadModel or calibrate returned.");
    const own = loaded.describe().calculator;
    if (own !== calculator.toLowerCase())
      refuse("model", `This model is for ${own}, not for ${calculator}.`);
    return call(loaded);
  });
}

/**
 * What stands for a model in the caller's hands.
 * @param {ModelHandle} handle
 */
function handOver(handle) {
  const model = Object.freeze(handle.describe());
  loadedModels.set(model, handle);
  return model;
}

/**
 * A copy of an array, so that nothing of the caller's runs while the engine walks it.
 * @param {string} argument
 * @param {unknown} rows
 */
function copyOf(argument, rows) {
  return Array.isArray(rows) ? [...rows] : refuse(argument, "Give an array of cases.");
}

/**
 * @param {unknown} calculator
 * @param {unknown} rows
 * @param {Options | null | undefined} options
 * @param {boolean} explained
 */
function answer(calculator, rows, options, explained) {
  const { model, background } = readOptions(options, ["model", "background"]);
  const cases = copyOf("rows", rows);
  const against = background ? [background].flat() : undefined;
  return withModel(calculator, model, (handle) => handle.answer(cases, explained, against));
}

/** @param {(object | Refusal)[]} answers */
function only([first]) {
  if ("error" in first) throw new BondlineError(first);
  return first;
}

/** @typedef {(calculator: unknown, given: unknown, options?: Options) => object} Call */

/** @type {Call} */
export const predict = (calculator, inputs, options) =>
  only(answer(calculator, [inputs], options, false));
/** @type {Call} */
export const explain = (calculator, inputs, options) =>
  only(answer(calculator, [inputs], options, true));
/** @type {Call} */
export const predictBatch = (calculator, rows, options) => answer(calculator, rows, options, false);
/** @type {Call} */
export const explainBatch = (calculator, rows, options) => answer(calculator, rows, options, true);

/** @type {Call} */
export function check(calculator, inputs, options) {
  const result = predict(calculator, inputs, options);
  if ("verdict" in result && result.verdict) return result;
  return refuse("demand", "A check needs a design demand, and a calculator that takes one.");
}

/** @type {Call} */
export function working(calculator, inputs, options) {
  const { model } = readOptions(options, ["model"]);
  return withModel(calculator, model, (handle) => handle.working(inputs));
}

/** @type {Call} */
export function size(calculator, inputs, options) {
  const { model, units } = readOptions(options, ["model", "units"]);
  if ((units ?? "si") !== "si" && units !== "us") refuse("units", 'Give "si" or "us".');
  return withModel(calculator, model, (handle) => handle.size(inputs, units === "us"));
}

/** @type {Call} */
export function calibrate(calculator, tests, options) {
  const { model } = readOptions(options, ["model"]);
  const rows = copyOf("tests", tests);
  return handOver(withModel(calculator, model, (handle) => handle.calibrated(rows)));
}

/**
 * @param {unknown} inputs
 * @param {Options} [options]
 */
export function softening(inputs, options) {
  const law = readOptions(options, ["law"]).law ?? undefined;
  if (law !== undefined && typeof law !== "string") refuse("law", "Give its name.");
  return withEngine(() => softeningCurve(inputs, law));
}

/** @param {unknown} file */
export function loadModel(file) {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(bytes)) refuse("model", "Give the bytes of a model file.");
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return handOver(withEngine(() => ModelHandle.open(view)));
}

export const calculators = () => withEngine(listCalculators);
