// `cargo install`, from the packaged crate and from a git URL.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PLATE } from "../browser/support/cases.js";
import { DIST, ROOT } from "../browser/support/index.js";
import { run, scratch } from "./support.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
const { version } = JSON.parse(await readFile(join(DIST, "package/package.json")));

async function assertInstalls(folder, ...source) {
  // This checks what the package holds, so it reuses the checkout's compiled dependencies and optimises little.
  const quickly = [
    "--debug",
    "--target-dir",
    TARGET,
    "--config",
    "profile.dev.package.bondline.opt-level=0",
  ];
  await run(
    folder,
    "cargo",
    "install",
    "--quiet",
    "--locked",
    "--root",
    folder,
    ...quickly,
    ...source,
  );
  await writeFile(join(folder, "case.csv"), `${Object.keys(PLATE)}\n${Object.values(PLATE)}\n`);
  const output = await run(
    folder,
    "bin/bondline",
    "predict",
    "ebr",
    "case.csv",
    "--explain",
    "--format",
    "json",
  );
  const [{ estimate, base, shapley, evidence }] = JSON.parse(output);
  assert.equal(evidence, "tests");
  assert.ok(Math.abs(Object.values(shapley).reduce((a, b) => a + b, base) / estimate - 1) < 1e-9);
}

test("the packaged crate installs a bondline that explains with its own weights", async (t) => {
  const folder = await scratch(t);
  await run(
    ROOT,
    "cargo",
    "package",
    "--quiet",
    "--package",
    "bondline",
    "--no-verify",
    "--allow-dirty",
  );
  await run(folder, "tar", "-xzf", join(TARGET, `package/bondline-${version}.crate`));
  await assertInstalls(folder, "--path", `bondline-${version}`);
});

test("so does a git URL", async (t) => {
  const folder = await scratch(t);
  // A repository of the tracked files, which also works where the checkout is shallow.
  const repository = join(folder, "repository");
  await run(ROOT, "git", "checkout-index", "--all", `--prefix=${repository}/`);
  const git = (...given) =>
    run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", ...given);
  await git("init");
  await git("add", "--all");
  await git("commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot");
  await assertInstalls(folder, "--git", pathToFileURL(repository).href, "bondline");
});
