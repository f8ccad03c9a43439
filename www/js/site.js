// The site's script.
import { PATHS } from "@built/settings";
import { boot } from "./boot.js";
import { compileFrom } from "./load.js";
import { keepOffline } from "./offline.js";

/** A view needs many files. Each is asked for in a task of its own, so that none is long. */
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

boot(
  (file) => nextTask().then(() => compileFrom(PATHS[file])),
  async (name) => PATHS[`${name}-worker`],
).then((started) => {
  // The offline copy waits until the first result is on screen.
  if (started) setTimeout(keepOffline, 200);
});
