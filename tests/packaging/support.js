// Running commands in folders outside the checkout, as a user of the packages would.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** A new folder, removed when the test `t` ends. */
export async function scratch(t) {
  const folder = await mkdtemp(join(tmpdir(), "bondline-packaging-"));
  t.after(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** The standard output of a command that must succeed. */
export async function run(cwd, program, ...given) {
  try {
    return (await promisify(execFile)(program, given, { cwd, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}
