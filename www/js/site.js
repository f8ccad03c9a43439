// The site's script.
import { MODULE_PATHS, WORKER_PATHS } from "@built/settings";
import { boot } from "./boot.js";
import { compileFrom } from "./load.js";
import { keepOffline } from "./offline.js";

boot((name) => compileFrom(MODULE_PATHS[name]), WORKER_PATHS).then((started) => {
  // The offline copy waits until the first result is on screen.
  if (started) setTimeout(keepOffline, 200);
});
