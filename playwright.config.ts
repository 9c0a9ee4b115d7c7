import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS, PHONE } from "./e2e/support/devices.js";

/** A test's page is closed too soon to gain from optimised code or from painting on an emulated graphics card. */
const SHORT_LIVED = [
  "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=16",
  "--disable-gpu",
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
