import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, serveFor } from "../browser/support/index.js";
import { SIZE_LIMIT, firstVisit } from "../browser/support/size.js";

test("the first result, with all shipped weights, takes at most 750 KB gzipped", async (t) => {
  const { files, total } = await firstVisit((await newPage(t)).page, await serveFor(t));
  t.diagnostic(`${total} bytes: ${JSON.stringify(files)}`);
  assert.ok(total <= SIZE_LIMIT, `${total} bytes`);
});
