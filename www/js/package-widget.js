// The widget of the npm package. What it loads on demand lies in the folder `parts`. The full page
// holds all of that too, and the lab, so the widget also works where only three files were copied.
import { MODULE_URL, PAGE_URL, PART_URLS } from "@built/settings";
import { defineElement } from "./element.js";
import { compileFrom, decode, fetchBytes, once } from "./load.js";

export { BondlineCalculator } from "./element.js";

/**
 * The Base64 of a file, if all of it is in `html`.
 * @param {string} html
 * @param {string} file
 */
function embedded(html, file) {
  const tag = `id="file-${file}">`;
  const start = html.indexOf(tag);
  const end = start < 0 ? -1 : html.indexOf("<", start);
  return end < 0 ? "" : html.slice(start + tag.length, end);
}

/**
 * The page as far as it holds `files`. The rest is not downloaded.
 * @param {string[]} files
 */
async function readPage(files) {
  const response = await fetch(PAGE_URL);
  if (!response.ok || !response.body) throw new Error(`Bondline could not load ${PAGE_URL}.`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let html = "";
  while (!files.every((file) => embedded(html, file))) {
    const { value, done } = await reader.read();
    if (done) throw new Error(`${PAGE_URL} is not of the same version as the widget.`);
    html += value;
  }
  reader.cancel().catch(() => {});
  return html;
}

const startOfPage = once(() => readPage(Object.keys(PART_URLS)));
const wholePage = once(() => readPage(["lab", "lab-worker"]));

/** @param {string} file */
async function readFile(file) {
  if (!(file in PART_URLS)) return decode(embedded(await wholePage(), file));
  const bytes = await fetchBytes(PART_URLS[file]).catch(() => undefined);
  // Some servers answer with a web page for a file that they lack.
  const isThere = bytes && String.fromCharCode(bytes[0]) !== "<";
  return isThere ? bytes : decode(embedded(await startOfPage(), file));
}

defineElement(
  async (file) =>
    file === "main" ? compileFrom(MODULE_URL) : WebAssembly.compile(await readFile(file)),
  readFile,
);
