// Links the parts that load on demand into the running module. www/src/on_demand.rs lists them.
import { PART_FILES } from "@built/settings";
import { onceEach } from "./load.js";

/** @type {EngineExports} */
let engine;
/** @type {CompileFile} */
let compileFile;

/** @type {Set<string>} */
const linked = new Set();

const linkFile = onceEach(async (file) => {
  await WebAssembly.instantiate(await compileFile(file), { __wasm_split: engine });
  linked.add(file);
});

/**
 * @param {EngineExports} exports Those of the main module.
 * @param {CompileFile} compile
 */
export function connectParts(exports, compile) {
  engine = exports;
  compileFile = compile;
}

/**
 * The function that Rust calls for the first of `parts`. The others are needed right after it.
 * @param {PartName[]} parts
 */
function loader(...parts) {
  return async (/** @type {number} */ callback, /** @type {number} */ state) => {
    const files = parts.flatMap((part) => PART_FILES[part] ?? []);
    let loaded = true;
    try {
      // If they are all there, Rust hears so before this call returns.
      if (!files.every((file) => linked.has(file))) await Promise.all(files.map(linkFile));
    } catch (error) {
      console.error(error);
      loaded = false;
    }
    engine.__indirect_function_table.get(callback)(state, loaded);
  };
}

export const __wasm_split_load_page = loader("page");
export const __wasm_split_load_extras = loader("extras");
export const __wasm_split_load_panels = loader("panels", "extras");
export const __wasm_split_load_views = loader("views", "extras");
