import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target", "runs"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  { files: ["marks/**"], languageOptions: { globals: { Framework: "readonly" } } },
  { files: ["scripts/**", "**/test/**", "**/*.test.js"], languageOptions: { globals: globals.node } },
];
