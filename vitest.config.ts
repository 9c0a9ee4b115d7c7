import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { inlineScripts } from "./vite.config.ts";

const folder = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  plugins: [inlineScripts],
  resolve: { alias: { "~db": folder("db"), "~": folder("app") } },
  test: {
    projects: [
      { extends: true, test: { name: "units", include: ["{app,db,scripts}/**/*.test.ts"] } },
      // These keep their state in servers of their own, so they can share a worker.
      {
        extends: true,
        test: {
          name: "http",
          include: ["e2e/**/*.test.ts"],
          isolate: false,
          globalSetup: "e2e/support/prepare-sites.js",
        },
      },
    ],
    // Most polls have the server render a screen, which takes time from the work that they wait for.
    expect: { poll: { interval: 250, timeout: 15_000 } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // One more than two cores, since a test spends part of its time waiting.
    maxWorkers: 3,
  },
});
