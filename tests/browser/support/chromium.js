// Finds and starts the Chromium that is installed on this machine.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The full path of the first of `names` that is on PATH. */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launch(extraArguments = []) {
  const executablePath = process.env.CHROMIUM ?? onPath(...NAMES) ?? [MAC].find(existsSync);
  if (!executablePath)
    throw new Error("Install Chromium or Chrome, or set CHROMIUM to the path of either.");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", ...extraArguments],
  });
}
