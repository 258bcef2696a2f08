import { readdirSync, readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// These share a page, and so the names at their tops.
const player = ["web/head-start.js", "web/ide.js", ...readdirSync("web/page").map((it) => `web/page/${it}`)];
const namesIn = (file) =>
  [...readFileSync(file, "utf8").matchAll(/^(?:let|const|class|(?:async )?function) ([\w, ]+)/gm)]
    .flatMap(([, names]) => names.split(/[, ]+/));

export default [
  { ignores: [".venv", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**"], ignores: ["web/*worker.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/page/*.js", "web/ide.js", "web/course.js", "web/live.js", "web/offline.js"], // an old browser must get far enough to say that it is too old
    languageOptions: { ecmaVersion: 2017, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_$" }] },
  },
  { files: ["web/scorm*.js", "web/work/*.js", "web/head-start.js"], languageOptions: { sourceType: "script" } },
  {
    files: player,
    languageOptions: { globals: Object.fromEntries(player.flatMap(namesIn).map((it) => [it, "writable"])) },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local", caughtErrorsIgnorePattern: "^_$" }],
    },
  },
  { files: ["eslint.config.*"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["web/worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["web/service-worker.js"],
    languageOptions: { globals: globals.serviceworker, sourceType: "script" },
  },
  { files: ["py/**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
];
