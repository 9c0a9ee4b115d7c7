import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "vite";
import { expect, test } from "vitest";
import { root } from "./checkout.js";

/** The other folders that each one may import from. eslint.config.js has the rules within `app`. */
const MAY_IMPORT = {
  db: [],
  app: ["db"],
  scripts: [],
  e2e: ["scripts", "app", "db"],
  bench: ["e2e", "scripts"],
};

const FILES = new Set(
  Object.keys(MAY_IMPORT)
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
    )
    .filter((path) => /\.(js|ts|tsx)$/.test(path)),
);

/** Imports of types, dynamic imports and re-exports count too. */
function specifiersIn(file, text) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  return [...staticImports, ...staticExports.flatMap(({ entries }) => entries), ...dynamicImports]
    .flatMap(({ moduleRequest }) => moduleRequest ?? [])
    .map(({ start, end }) => text.slice(start + 1, end - 1));
}

/** Undefined for a package, or for anything else that isn't one of `FILES`. */
function resolve(specifier, importer) {
  const path = specifier.startsWith(".")
    ? join(dirname(importer), specifier)
    : specifier.replace(/^~\//, "app/").replace(/^~db\//, "db/");
  return ["", ".ts", ".tsx"].map((ending) => path.split("?")[0] + ending).find((file) => FILES.has(file));
}

function importsOf(file) {
  const specifiers = specifiersIn(file, readFileSync(join(root, file), "utf8"));
  return new Set(specifiers.flatMap((specifier) => resolve(specifier, file) ?? []));
}

const IMPORTS = new Map([...FILES].map((file) => [file, importsOf(file)]));

function findCircles(imports) {
  const circles = [];
  const finished = new Set();
  function visit(file, trail) {
    if (finished.has(file)) return;
    if (trail.includes(file)) {
      circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
      return;
    }
    for (const imported of imports.get(file)) visit(imported, [...trail, file]);
    finished.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

test("no file imports itself by way of others", () => {
  expect(findCircles(IMPORTS)).toEqual([]);
});

test("imports between the top folders point one way", () => {
  const folderOf = (file) => file.split("/")[0];
  function isAllowed(file, imported) {
    // Unit tests stand beside the code that they test, and share the other tests' helpers.
    if (file.endsWith(".test.ts") && imported.startsWith("e2e/support/")) return true;
    // A migration may look games up in the catalogue, which is data and too long to copy.
    if (file.startsWith("db/migrations/") && imported === "app/features/catalogue/catalogue.server.ts")
      return true;
    return [folderOf(file), ...MAY_IMPORT[folderOf(file)]].includes(folderOf(imported));
  }
  const forbidden = [...IMPORTS].flatMap(([file, imports]) =>
    [...imports].filter((imported) => !isAllowed(file, imported)).map((imported) => `${file} → ${imported}`),
  );
  expect(forbidden).toEqual([]);
});

test("the check sees every kind of import, and finds a circle", () => {
  const source = `// Türkçe\nimport type { A } from "./a"; export { b } from "./b"; await import("./c");`;
  expect(specifiersIn("file.ts", source)).toEqual(["./a", "./b", "./c"]);
  expect(IMPORTS.get("app/commands/check.ts")).toContain("db/store.ts");
  expect(IMPORTS.get("app/root.tsx")).toContain("app/ui/InlineScript.tsx");
  const imports = new Map(Object.entries({ a: ["b", "d"], b: ["c", "d"], c: ["b"], d: [] }));
  expect(findCircles(imports)).toEqual(["b → c → b"]);
});
