import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["page/*.js"],
    languageOptions: { sourceType: "script" },
    // These scripts share one scope, which tsc can see and ESLint cannot.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["tests/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, wasm_bindgen: "readonly", homeStorage: "readonly", Database: "readonly" } },
  },
];
