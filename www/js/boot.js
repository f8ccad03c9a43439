// Starts the full page, for the site and the single file alike.
import instantiate, { connectWorkers, mountPage, work } from "@built/engine";
import { openChannel } from "./channel.js";
import { once } from "./load.js";

/**
 * @param {(module: ModuleName) => Promise<WebAssembly.Module>} compile
 * @param {Record<ModuleName, string>} workers The address of each module's worker script.
 * @returns {Promise<boolean>} Whether the page started. If not, it says why.
 */
export async function boot(compile, workers) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("boot"));
  const modules = { main: once(() => compile("main")), lab: once(() => compile("lab")) };
  try {
    await instantiate({ module_or_path: await modules.main() });
    connectWorkers((name) =>
      openChannel(workers[name], modules[name], name === "main" ? work : undefined),
    );
    mountPage();
    notice.remove();
    return true;
  } catch (error) {
    notice.setAttribute("role", "alert");
    notice.textContent = error instanceof Error ? error.message : String(error);
    return false;
  }
}
