// The widget of the npm package, which is three files. What it loads on demand comes out of the
// third, the full page.
import { MODULE_URL, PAGE_URL, WIDGET_FILES } from "@built/settings";
import { defineElement } from "./element.js";
import { compileFrom, decode, once } from "./load.js";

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

const startOfPage = once(() => readPage(WIDGET_FILES));
const wholePage = once(() => readPage(["lab", "lab-worker"]));

/** @param {string} file */
async function readFile(file) {
  const html = await (WIDGET_FILES.includes(file) ? startOfPage() : wholePage());
  return decode(embedded(html, file));
}

defineElement(
  async (file) =>
    file === "main" ? compileFrom(MODULE_URL) : WebAssembly.compile(await readFile(file)),
  readFile,
);
