import { expect, test } from "vitest";
import { tryPackage } from "../support/installs.js";

test(
  "installed from its package, it runs and keeps its state in the working directory",
  { timeout: 300_000 },
  async () => {
    await expect(tryPackage()).resolves.toBeUndefined();
  },
);
