// Starts the main module, and gives it its workers.
import instantiate, { connectWorkers, loadExtras, work } from "@built/engine";
import { PART_FILES } from "@built/settings";
import { openChannel } from "./channel.js";
import { connectParts } from "./parts.js";

/**
 * @param {WebAssembly.Module} module
 * @param {CompileFile} compileFile Gives the files of the parts.
 */
export async function startEngine(module, compileFile) {
  const exports = await instantiate({ module_or_path: module });
  connectParts(exports, compileFile);
  return exports;
}

/**
 * The compiled files of a part, by name.
 * @param {string} part
 * @param {CompileFile} compileFile
 */
export async function compilePart(part, compileFile) {
  const files = PART_FILES[part] ?? [];
  const modules = await Promise.all(files.map(compileFile));
  return Object.fromEntries(files.map((file, index) => [file, modules[index]]));
}

/**
 * Lets the engine open workers. Where there may be none, this thread does the main module's jobs.
 * @param {CompileFile} compileFile
 * @param {(name: ModuleName) => Promise<string>} scriptAddress
 */
export function provideWorkers(compileFile, scriptAddress) {
  /** @param {ModuleName} name */
  async function gather(name) {
    const [script, module, files] = await Promise.all([
      scriptAddress(name),
      compileFile(name),
      name === "main" ? compilePart("extras", compileFile) : {},
    ]);
    return { script, module, files };
  }
  /** @param {Parameters<Work>} job */
  const workHere = (...job) => loadExtras().then(() => work(...job));
  connectWorkers((name) => openChannel(() => gather(name), name === "main" ? workHere : undefined));
}
