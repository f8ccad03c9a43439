// Starts the full page, for the site and the single file alike.
/* global bindings, once, openChannel */
/* exported boot */

/**
 * @param {(module: "main" | "lab") => Promise<WebAssembly.Module>} compile
 * @param {Record<"main" | "lab", string>} workers The address of each module's worker script.
 * @returns {Promise<MainExports | undefined>} Nothing if the page could not start, and says why.
 */
async function boot(compile, workers) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("boot"));
  const modules = { main: once(() => compile("main")), lab: once(() => compile("lab")) };
  try {
    const module = await modules.main();
    const wasm = bindings();
    await wasm({ module_or_path: module });
    wasm.connectWorkers((name) =>
      openChannel(workers[name], modules[name], name === "main" ? wasm : undefined),
    );
    wasm.mountPage();
    notice.remove();
    return wasm;
  } catch (error) {
    notice.setAttribute("role", "alert");
    notice.textContent = error instanceof Error ? error.message : String(error);
  }
}
