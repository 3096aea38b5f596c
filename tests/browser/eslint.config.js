// Run from the repository's root, since eslint looks only below its working directory.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  { files: ["tests/browser/**", "crates/web/*.js"], languageOptions: { globals: globals.node } },
];
