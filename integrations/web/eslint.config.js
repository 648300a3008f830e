import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ["**/*.ts"], rules: { "@typescript-eslint/explicit-function-return-type": "error" } },
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
