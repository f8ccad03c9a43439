// `batch-in-node.js ROWS predict|explain` times one batch of the JavaScript API, in a process of
// its own.
import assert from "node:assert/strict";
import init, { explainBatch, predictBatch } from "../../dist/package/bondline.js";
import { peakMemory, plates } from "./support.js";

await init();
const rows = plates(Number(process.argv[2]));
const start = performance.now();
const answers = (process.argv[3] === "explain" ? explainBatch : predictBatch)("ebr", rows);
const ms = performance.now() - start;
assert.equal(answers.filter((answer) => answer.estimate > 0).length, rows.length);
console.log(JSON.stringify({ ms, peak_mb: peakMemory(process.pid) }));
