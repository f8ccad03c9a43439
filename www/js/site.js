// The site's script.
import { PATHS } from "@built/settings";
import { boot } from "./boot.js";
import { compileFrom } from "./load.js";
import { keepOffline } from "./offline.js";

boot(
  (file) => compileFrom(PATHS[file]),
  async (name) => PATHS[`${name}-worker`],
).then((started) => {
  // The offline copy waits until the first result is on screen.
  if (started) setTimeout(keepOffline, 200);
});
