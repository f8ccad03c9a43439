// The script of the single file, which carries its other files as Base64.
import { reportOffline } from "@built/engine";
import { boot } from "./boot.js";
import { blobAddresses } from "./channel.js";
import { decode, requireSimd } from "./load.js";

/** @param {string} file */
const readFile = async (file) => decode(document.getElementById(`file-${file}`)?.textContent ?? "");

/** @type {CompileFile} */
async function compileFile(file) {
  requireSimd();
  return WebAssembly.compile(await readFile(file));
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
boot(compileFile, blobAddresses(readFile)).then(
  (started) => started && reportOffline(location.protocol === "file:"),
);
