// Starts the full page, for the site and the single file alike.
import { mountPage } from "@built/engine";
import { compilePart, provideWorkers, startEngine } from "./engine.js";
import { onceEach } from "./load.js";

/**
 * @param {CompileFile} compile
 * @param {(name: ModuleName) => Promise<string>} workerAddress
 * @returns {Promise<boolean>} Whether the page started. If not, it says why.
 */
export async function boot(compile, workerAddress) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("boot"));
  const compileFile = onceEach(compile);
  try {
    const [main] = await Promise.all([compileFile("main"), compilePart("page", compileFile)]);
    await startEngine(main, compileFile);
    provideWorkers(compileFile, workerAddress);
    await mountPage();
    notice.remove();
    return true;
  } catch (error) {
    notice.setAttribute("role", "alert");
    notice.textContent = error instanceof Error ? error.message : String(error);
    return false;
  }
}
