// The npm package's headless API. pkg-config/npm/bondline.d.ts documents it.
import { ModelHandle, listCalculators, loadExtras } from "@built/engine";
import { EXTRAS, MODULE_URL } from "@built/settings";
import { startEngine } from "./engine.js";
import { compileFrom, decode, once, requireSimd } from "./load.js";

/** @typedef {{ model?: string | object, background?: unknown }} Options */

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
 * @param {unknown} calculator
 * @param {unknown} rows
 * @param {Options | null | undefined} options
 * @param {boolean} explained
 */
function answer(calculator, rows, options, explained) {
  if (typeof (options ?? {}) !== "object")
    refuse("options", 'Give an object, such as { model: "forest" }.');
  const { model, background, ...unknown } = options ?? {};
  for (const name of Object.keys(unknown))
    refuse(name, "There is no such option. There are model and background.");
  if (typeof calculator !== "string") refuse("calculator", 'Give its name, such as "ebr".');
  if (!Array.isArray(rows)) refuse("rows", "Give an array of cases.");
  // Copies, so that nothing of the caller's runs while the engine walks an array.
  const cases = [...rows];
  const against = background ? [background].flat() : undefined;
  return withEngine(() => {
    if (typeof model === "string" || model === undefined || model === null) {
      const named = ModelHandle.named(calculator, model);
      try {
        return named.answer(cases, explained, against);
      } finally {
        named.free();
      }
    }
    const loaded =
      loadedModels.get(model) ??
      refuse("model", "Give a model's name, or what loadModel returned.");
    const own = loaded.describe().calculator;
    if (own !== calculator.toLowerCase())
      refuse("model", `This model is for ${own}, not for ${calculator}.`);
    return loaded.answer(cases, explained, against);
  });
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

/** @param {unknown} file */
export function loadModel(file) {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(bytes)) refuse("model", "Give the bytes of a model file.");
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const handle = withEngine(() => ModelHandle.open(view));
  const model = Object.freeze(handle.describe());
  loadedModels.set(model, handle);
  return model;
}

export const calculators = () => withEngine(listCalculators);
