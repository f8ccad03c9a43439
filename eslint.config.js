import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { ignores: ["www/**"], languageOptions: { globals: globals.node } },
  // These share one scope once they are bundled. Each says what it takes from the others and what it gives them.
  { files: ["www/js/**"], languageOptions: { sourceType: "script" } },
];
