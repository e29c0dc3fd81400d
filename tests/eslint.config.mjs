// Run from the repository's root, since the paths below are relative to it.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "**/node_modules/"] },
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/preview/viewer/**/*.js", "data/shaders/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // Tests run in Node, and hand functions to the browser.
    files: ["tests/**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
