// The rules for the browser's modules. `python scripts/bootstrap.py test` runs them from the root.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    // These run in browsers that are too old for modules.
    files: ["**/double_tap.js", "**/support.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
