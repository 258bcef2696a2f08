import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**"], ignores: ["web/worker.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["py/**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
];
