import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import { readdirSync } from "node:fs";
import typescript from "typescript-eslint";

/** A feature imports only from the rows below its own, so that no two can depend on each other. */
const FEATURE_ROWS = [
  ["portal"],
  ["attention"],
  ["reports", "transfer", "jobs", "backups", "trash", "addresses"],
  ["counts"],
  ["ads"],
  ["games", "pages"],
  ["catalogue", "ai", "settings", "uploads", "links"],
  ["items", "services"],
  ["articles", "admins", "redirects"],
  ["history", "state"],
];
const FEATURES = readdirSync(new URL("app/features", import.meta.url));

const upward = (...layers) => ({
  regex: `^(~/|(\\.\\./)+(app/)?)(${layers.join("|")})/`,
  message: "Imports point one way: commands → server → features, and routes → features → ui, lib → db.",
});
const queries = {
  regex: "^(~db/|kysely$)",
  allowTypeImports: true,
  message: "Only a feature's .server.ts files run queries.",
};
/** Counts, earnings, sessions, spent codes, drafts, marks, the server's state, milestones and what merely expires are nobody's change. Whatever else is stored has an actor, and is recorded. */
const MAY_WRITE = [
  "counts/*",
  "ads/campaigns/earnings",
  "links/marks",
  "state/state",
  "admins/sessions",
  "admins/codes",
  "admins/wrong-codes",
  "admins/recovery-codes",
  "admins/drafts",
  "settings/milestones",
  "history/*",
  "trash/*",
];
const writes = {
  regex: "^~db/(write|store)$",
  importNames: ["write", "currentStore"],
  message: "Use change(), which records who changed what.",
};
const screens = {
  regex: "/screens$",
  allowImportNames: ["screenOf", "addressesOn"],
  message: "ui/ names no screen. Ask useScreen(), or take the address as a prop.",
};
const kysely = { ...queries, regex: "^kysely$" };
const forbid = (files, patterns, ignores = []) => ({
  files,
  ignores: ["**/*.test.ts", ...ignores],
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

function rulesOfFeature(feature) {
  const row = FEATURE_ROWS.findIndex((features) => features.includes(feature));
  if (row < 0) throw new Error(`Give app/features/${feature} a row in FEATURE_ROWS.`);
  const notBelow = FEATURE_ROWS.slice(0, row + 1)
    .flat()
    .filter((other) => other !== feature);
  const patterns = [
    upward("routes", "server", "commands"),
    {
      regex: `^(~/|(\\.\\./)+)(features/)?(${notBelow.join("|")})/`,
      message: `${feature} may import only the features below it in FEATURE_ROWS.`,
    },
  ];
  return [
    forbid([`app/features/${feature}/**`], [...patterns, queries]),
    forbid([`app/features/${feature}/**/*.server.ts`], [...patterns, writes]),
    forbid(
      MAY_WRITE.map((name) => [`app/features/${feature}/**`, `app/features/${name}.server.ts`]),
      patterns,
    ),
  ];
}

const RESTRICTED_SYNTAX = [
  {
    selector: "ImportDeclaration[source.value='zod'] > ImportSpecifier[imported.name='z']",
    message: "Write `import * as z`, or the server loads all of zod, with every language that it has.",
  },
  {
    selector: ":matches(SpreadElement, JSXSpreadAttribute) > ObjectExpression",
    message: "Write the properties out.",
  },
];

const AT_TOP = ":matches(Program, ExportNamedDeclaration) > VariableDeclaration";
const stateOutsideStore = {
  selector: [
    `${AT_TOP}[kind="let"]`,
    `${AT_TOP} > * > NewExpression[callee.name=/^(LRUCache|Limiter)$/]`,
    `${AT_TOP} > * > NewExpression[callee.name=/^(Map|Set)$/][arguments.length=0]`,
    `${AT_TOP} > * > :matches(ObjectExpression[properties.length=0], ArrayExpression[elements.length=0])`,
  ].join(),
  message: "Wrap it in kept(), so that it ends with its store. Or say why it must outlast a restore.",
};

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
      "no-restricted-syntax": ["error", ...RESTRICTED_SYNTAX],
    },
  },
  {
    files: ["app/{features,routes}/**/*.server.ts"],
    rules: { "no-restricted-syntax": ["error", ...RESTRICTED_SYNTAX, stateOutsideStore] },
  },
  FEATURES.flatMap(rulesOfFeature),
  {
    files: ["app/features/**/*.server.ts"],
    rules: {
      "@typescript-eslint/no-restricted-types": [
        "error",
        { types: { Request: "A route decodes the request, and passes on what an operation needs." } },
      ],
    },
  },
  forbid(["app/routes/**"], [upward("server", "commands"), { ...queries, allowImportNames: ["kept"] }]),
  forbid(["app/commands/**"], [upward("routes"), kysely, writes]),
  forbid(["app/server/**"], [upward("routes", "commands"), kysely, writes]),
  forbid(["app/ui/**"], [upward("routes", "server", "commands", "features"), queries, screens]),
  forbid(["app/lib/**"], [upward("routes", "server", "commands", "features", "ui"), kysely, writes]),
  forbid(["db/**"], [upward("routes", "server", "commands", "features", "ui", "lib")]),
  // A migration may look a game up in the catalogue, which is plain data. It uses none of the app's operations.
  forbid(
    ["db/migrations/**"],
    [upward("routes", "server", "commands", "features(?!/catalogue/catalogue\\.server$)", "ui", "lib")],
  ),
);
