import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strict,
  // The type checker knows the example's globals.
  { files: ["bindings/js/example/*.js"], rules: { "no-undef": "off" } },
];
