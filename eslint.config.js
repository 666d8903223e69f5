import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: build elements with dom.js.",
}));

const onePerLine = "Give each value a line of its own.";
const packed = [
  {
    selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
    message: onePerLine,
  },
  {
    selector: "AssignmentExpression[left.type='ArrayPattern'][right.type='ArrayExpression']",
    message: onePerLine,
  },
  { selector: "CallExpression[callee.property.name='forEach']", message: "Use a for loop." },
];

/** The rules that keep the code plain to read. */
const plain = {
  "id-denylist": ["error", "own", "at", "passage", "piece"],
  "max-lines-per-function": ["error", 70],
  "no-multi-assign": "error",
  "no-nested-ternary": "error",
  "no-restricted-syntax": ["error", ...packed],
  "no-return-assign": ["error", "always"],
  "no-sequences": ["error", { allowInParentheses: false }],
  "one-var": ["error", "never"],
};

export default [
  { ignores: ["target/", "**/*.min.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }], "no-eval": "error" } },
  { rules: plain },
  {
    files: ["crates/*/*/web/js/*.js"],
    languageOptions: { globals: { ...globals.browser, d3: "readonly" } },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
