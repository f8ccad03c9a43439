// The site's script.
/* global ASSETS, boot, compileFrom, keepOffline */

boot((name) => compileFrom(ASSETS[name].module), {
  main: ASSETS.main.worker,
  lab: ASSETS.lab.worker,
}).then((wasm) => {
  // The offline copy waits until the first result is on screen.
  if (wasm) setTimeout(() => keepOffline(wasm.reportOffline), 200);
});
