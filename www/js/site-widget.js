// The widget as a site publishes it, which shares the page's files.
import { PATHS } from "@built/settings";
import { defineElement } from "./element.js";
import { compileFrom, fetchBytes } from "./load.js";

export { BondlineCalculator } from "./element.js";

const address = (/** @type {string} */ file) => new URL(PATHS[file], import.meta.url);

defineElement(
  (file) => compileFrom(address(file)),
  (file) => fetchBytes(address(file)),
);
