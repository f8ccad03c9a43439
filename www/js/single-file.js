// The script of the single file, which carries both modules as Base64.
import { reportOffline } from "@built/engine";
import { WORKER_SCRIPTS } from "@built/settings";
import { boot } from "./boot.js";
import { workerAddress } from "./channel.js";
import { requireSimd } from "./load.js";

/** @param {ModuleName} name */
async function compileEmbedded(name) {
  requireSimd();
  const text = atob(document.getElementById(`${name}-module`)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

/**
 * There is no `guide.html` beside this file, so links to it open the copy that is carried here.
 * @param {MouseEvent} event
 */
function followGuideLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const guide = /** @type {HTMLDialogElement} */ (document.getElementById("guide"));
  if (link?.getAttribute("href") === "guide.html") {
    event.preventDefault();
    guide.showModal();
  } else if (link && guide.contains(link)) {
    if (link.getAttribute("href") === "#") event.preventDefault();
    guide.close();
  }
}

document.addEventListener("click", followGuideLink);
boot(compileEmbedded, {
  main: workerAddress(WORKER_SCRIPTS.main),
  lab: workerAddress(WORKER_SCRIPTS.lab),
}).then((started) => started && reportOffline(location.protocol === "file:"));
