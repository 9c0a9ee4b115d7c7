import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS, PHONE } from "./e2e/support/devices.js";

export default defineConfig({
  testDir: "e2e/browser",
  fullyParallel: true,
  forbidOnly: true,
  globalSetup: "./e2e/support/prepare-sites.js",
  // A test spends half of its time waiting, so two cores carry four.
  workers: 4,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { ...PHONE, locale: "tr-TR", launchOptions: LAUNCH_OPTIONS },
});
