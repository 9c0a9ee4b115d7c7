import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS, PHONE } from "./e2e/support/devices.js";

export default defineConfig({
  testDir: "e2e/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { ...PHONE, locale: "tr-TR", launchOptions: LAUNCH_OPTIONS },
});
