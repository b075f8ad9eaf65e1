import js from "@eslint/js";

// The type checker knows each side's globals, and finds the names that are not defined.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } }];
