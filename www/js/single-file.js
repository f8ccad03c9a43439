// The script of the single file, which carries both modules as Base64.
/* global bindings, labBindings, boot, requireSimd, workerAddress */

/** @param {"main" | "lab"} name */
async function compileEmbedded(name) {
  requireSimd();
  const text = atob(document.getElementById(`${name}-module`)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

boot(compileEmbedded, { main: workerAddress(bindings), lab: workerAddress(labBindings) }).then(
  (wasm) => wasm?.reportOffline(location.protocol === "file:"),
);
