import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// Files that are older than the checks.
const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [".venv/", "build/", ...exclude] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
];
