// The script of a worker on the spreadsheet and training module.
import instantiate from "@built/engine";
import { serve } from "./worker.js";

serve(({ module }) => instantiate({ module_or_path: module }));
