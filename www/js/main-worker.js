// The script of a worker on the main module.
import { loadExtras } from "@built/engine";
import { startEngine } from "./engine.js";
import { serve } from "./worker.js";

serve(({ module, files }) => startEngine(module, async (file) => files[file]).then(loadExtras));
