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
  const module = await compileFile(file);
  // Tiny modules travel inside another, to save requests.
  const scraps = WebAssembly.Module.customSections(module, "scraps");
  const imports = { __wasm_split: engine };
  await Promise.all(scraps.map((scrap) => WebAssembly.instantiate(scrap, imports)));
  await WebAssembly.instantiate(module, imports);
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
 * The function that Rust calls for a part. The bundler exports one for each.
 * @param {string} part
 */
export function loader(part) {
  // Views and panels need the extras next, so those are fetched meanwhile.
  const parts = ["views", "panels"].includes(part) ? [part, "extras"] : [part];
  const files = parts.flatMap((each) => PART_FILES[each] ?? []);
  return async (/** @type {number} */ callback, /** @type {number} */ state) => {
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
