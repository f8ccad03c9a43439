import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, openSite } from "./support/index.js";

test("the page starts under its content security policy", async (t) => {
  const { page } = await openSite(t);
  assert.match(await page.title(), /Bondline/);
  await assertAccessible(page);
});
