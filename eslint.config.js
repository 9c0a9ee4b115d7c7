import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const upward = (...layers) => ({
  regex: `^(~/|(\\.\\./)+(app/)?)(${layers.join("|")})/`,
  message: "Imports point one way: routes and server → features → ui, lib → db.",
});
const queries = { regex: "^(~db/|kysely$)", message: "Only a feature's .server.ts files run queries." };
const forbid = (files, patterns, ignores = []) => ({
  files,
  ignores: ["**/*.test.ts", ...ignores],
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  globalIgnores(["build", ".react-router", "test-results"]),
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["app/**"], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ["{app,db}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
    },
  },
  forbid(["app/routes/**"], [upward("server"), queries]),
  forbid(["app/features/**"], [upward("routes", "server"), queries], ["**/*.server.ts"]),
  forbid(["app/features/**/*.server.ts"], [upward("routes", "server")]),
  forbid(["app/server/**"], [{ ...queries, regex: "^kysely$" }]),
  forbid(["app/ui/**"], [upward("routes", "server", "features"), queries]),
  forbid(["app/lib/**"], [upward("routes", "server", "features", "ui"), { ...queries, regex: "^kysely$" }]),
  forbid(["db/**"], [upward("routes", "server", "features", "ui", "lib")]),
);
