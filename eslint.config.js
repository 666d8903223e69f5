import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: build elements with dom.js.",
}));

export default [
  { ignores: ["target/", "**/*.min.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }], "no-eval": "error" } },
  {
    files: ["crates/*/*/web/js/*.js"],
    languageOptions: { globals: { ...globals.browser, d3: "readonly" } },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
