import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS, PHONE } from "./e2e/support/devices.js";

/** A test's page is closed too soon to gain from optimised or cached code, from more processes, or from an emulated graphics card. */
const SHORT_LIVED = [
  "--js-flags=--no-opt --no-maglev --single-threaded --no-flush-bytecode --min-semi-space-size=16",
  "--v8-cache-options=none",
  "--disable-gpu",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2",
];

export default defineConfig({
  testDir: "e2e/browser",
  fullyParallel: true,
  forbidOnly: true,
  globalSetup: "./e2e/support/prepare-sites.js",
  // One more than two cores, since a test spends part of its time waiting.
  workers: 3,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    ...PHONE,
    locale: "tr-TR",
    launchOptions: { ...LAUNCH_OPTIONS, args: [...LAUNCH_OPTIONS.args, ...SHORT_LIVED] },
  },
});
