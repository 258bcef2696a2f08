import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**"], ignores: ["web/*worker.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/page.js", "web/ide.js", "web/course.js", "web/live.js", "web/offline.js"], // an old browser must get far enough to say that it is too old
    languageOptions: { ecmaVersion: 2017, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_$" }] },
  },
  { files: ["web/scorm*.js", "web/head-start.js"], languageOptions: { sourceType: "script" } },
  { files: ["web/worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["web/service-worker.js"],
    languageOptions: { globals: globals.serviceworker, sourceType: "script" },
  },
  { files: ["py/**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
];
