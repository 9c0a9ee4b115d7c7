import { test as base, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { ADMIN, startMakara } from "./makara.js";
import { startStandIns } from "./stand-ins.js";

export { expect };
export { DESKTOP, PHONE } from "./devices.js";

/** Each test has its own server and stand-ins. */
export const test = base.extend({
  settings: [{}, { option: true }],
  withAi: [false, { option: true }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  standIns: async ({}, use) => {
    const standIns = await startStandIns();
    await use(standIns);
    standIns.stop();
  },
  makara: async ({ settings, withAi, standIns }, use) => {
    const makara = await startMakara({ env: { ...(withAi && standIns.aiSettings), ...settings } });
    await use(makara);
    await makara.stop("SIGKILL");
    expect(makara.output.stderr).not.toContain("unexpected error");
  },
  baseURL: ({ makara }, use) => use(makara.url),
  page: async ({ page }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && problems.push(message.text()),
    );
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** Resolves once React has taken the page over. */
export const hydrated = (page) => expect(page.locator("html")).toHaveAttribute("data-hydrated");

export async function sendLogin(page, { username, password } = ADMIN) {
  await page.getByLabel("Kullanıcı Adı").fill(username);
  await page.getByLabel("Şifre").fill(password);
  await page.getByRole("button", { name: "Giriş Yap" }).click();
}

export async function signIn(page, login = ADMIN) {
  await page.goto("/admin/login");
  await sendLogin(page, login);
  await expect(page.getByRole("heading", { name: "Dashboard" })).toBeVisible();
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export async function expectAccessible(page) {
  await page.evaluate(() => {
    // axe would judge colours halfway through a fade.
    for (const animation of document.getAnimations())
      if (animation.effect.getComputedTiming().endTime < 2000) animation.finish();
  });
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ iframes: false, resultTypes: ["violations"] }),
  );
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`)).toEqual([]);
}
