// The views that work out many cases at each keystroke.
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { calculators } from "../../dist/package/bondline.js";
import { ROOT } from "../../tests/browser/support/server.js";
import { THROTTLE, demandFor, longestTask, openExample, selectLastDigit } from "./page.js";
import { figure } from "./support.js";

/** Each view's tab, and the card that shows its work. */
const VIEWS = { Size: ".card.size", Sweep: ".card.sweep", Model: ".card.methods" };
const KEYSTROKES = 4;

const openTab = (page, name) => page.getByRole("link", { name, exact: true }).click();
const finished = (page, card) => page.locator(`${card} [aria-busy="false"]`).first().waitFor();

/** Trains an exact Gaussian process on the 855 tests, and makes it the page's method. */
async function useOwnModel(page) {
  const folder = await mkdtemp(join(tmpdir(), "bondline-bench-"));
  try {
    const [tests, file] = [
      join(process.env.BONDLINE_DATA, "ebr-855.csv"),
      join(folder, "own.bondline"),
    ];
    const training = ["train", "ebr", tests, "--model", "gpr-exact", "--out", file];
    execFileSync(join(ROOT, "target/release/bondline"), training, { stdio: "ignore" });
    await openTab(page, "Train");
    await page.getByLabel("Open a model file").setInputFiles(file);
    const own = page.locator('select[name="model"] option[value*="@"]').first();
    const key = await own.getAttribute("value");
    await openTab(page, "Overview");
    await page.locator('.inputs select[name="model"]').selectOption(key);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function openAndType(page, tab) {
  await openTab(page, tab);
  await finished(page, VIEWS[tab]);
  for (let i = 0; i < KEYSTROKES; i++) {
    await selectLastDigit(page);
    await page.keyboard.press(String(1 + i));
    await finished(page, VIEWS[tab]);
  }
}

/** Runs in the page: the time from an edit of the demand until Size has its new offers. */
async function timeSizing() {
  const [field, offers] = ['input[name="demand"]', ".card.size [aria-busy]"].map((selector) =>
    document.querySelector(selector),
  );
  const isDone = () => offers.getAttribute("aria-busy") === "false";
  const start = performance.now();
  field.value = String(1.01 * field.value);
  await new Promise((resolve) => {
    new MutationObserver(() => isDone() && resolve()).observe(offers, { attributes: true });
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  return performance.now() - start;
}

export async function views(setting) {
  const rows = [];
  for (const [name, isOwn] of [["ebr"], ["flexure"], ["shear"], ["ebr", true]]) {
    const calculator = calculators().find((known) => known.name === name);
    const page = await openExample(setting, calculator, demandFor(calculator, 1.1));
    if (isOwn) await useOwnModel(page);
    const times = [];
    for (const tab of Object.keys(VIEWS)) {
      times.push(await longestTask(setting.browser, page, () => openAndType(page, tab)));
    }
    await openTab(page, "Size");
    await finished(page, VIEWS.Size);
    times.push(await page.evaluate(timeSizing));
    rows.push([`\`${name}\`${isOwn ? ", own `gpr-exact`" : ""}`, ...times.map(figure)]);
    await page.close();
  }
  return {
    title: "Size, Sweep and All methods",
    columns: ["Model", "Size, ms", "Sweep, ms", "All methods, ms", "Sizing, ms"],
    rows,
    method:
      "The first three columns give the longest task on the main thread, with the processor " +
      `slowed ${THROTTLE} times, from opening the view through ${KEYSTROKES} keystrokes. The last ` +
      "is the time at full speed from a change of the demand to Size's new offers. The own model " +
      "is trained on the 855 shear tests.",
  };
}
