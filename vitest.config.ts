import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const folder = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: { alias: { "~db": folder("db"), "~": folder("app") } },
  test: {
    include: ["{app,db,e2e}/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    globalSetup: "e2e/support/prepare-sites.js",
    // One more than two cores, since a test spends part of its time waiting.
    maxWorkers: 3,
  },
});
