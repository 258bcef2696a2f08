import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // tsc checks the names in web/, since it also knows the constants that the builder adds.
  { files: ["web/**/*.js"], rules: { "no-undef": "off" } },
  { files: ["web/player/page/too-old.js"], languageOptions: { ecmaVersion: 2015 } },
  { files: ["py/**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
];
