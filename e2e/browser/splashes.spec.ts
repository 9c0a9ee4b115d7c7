import { expect, expectAccessible, hydrated, test } from "../support/browser.js";
import { holdBack, open, searchBox, stopTime } from "../support/portal.js";

const splash = (page) => page.getByRole("dialog", { name: "Reklam" });

/** Moves the clock, and waits for the question that a splash asks before it opens. */
const runUntilAsked = (page, ms) => Promise.all([page.waitForResponse(/running/), page.clock.runFor(ms)]);

test.beforeEach(async ({ page, makara, standIns }) => {
  await makara.addAd(standIns.square("Kitap", { isSplash: true }));
  await stopTime(page);
});

test("a visitor from outside counts down five seconds before the game", async ({ page }) => {
  await open(page, "/games/wolf-gold", { referer: "http://127.0.0.1:9/" });
  await expect(page.getByRole("timer")).toHaveText("5");
  await page.clock.runFor(4000);
  await expect(page.getByRole("timer")).toHaveText("1");
  await expect(page.getByRole("button", { name: "Reklamı Geç" })).toBeHidden();
  await page.clock.runFor(1000);
  await expect(page.getByRole("button", { name: "Reklamı Geç" })).toBeFocused();
  await page.clock.resume();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Reklamı Geç" }).tap();
  await expect(splash(page)).toHaveCount(0);
});

test("an upright picture is shown whole, with the countdown on the screen", async ({ page, standIns }) => {
  await page.route("**/750x420.webp", async (route) =>
    route.fulfill({ response: await route.fetch({ url: `${standIns.url}/320x480.webp` }) }),
  );
  await open(page, "/games/wolf-gold", { referer: "http://127.0.0.1:9/" });
  await expect(page.getByRole("timer")).toBeInViewport({ ratio: 1 });
  await expect
    .poll(() => splash(page).getByRole("img").boundingBox())
    .toMatchObject({ height: expect.closeTo(538, 0), width: expect.closeTo(358.7, 0) });
});

test("a picture that hangs closes a game's splash after two seconds, and opens none at home", async ({
  page,
}) => {
  await page.route("**/750x420.webp", () => {});
  await page.goto("/games/wolf-gold", { waitUntil: "domcontentloaded" });
  await page.clock.runFor(1999);
  await expect(splash(page)).toBeVisible();
  await page.clock.runFor(1);
  await expect(splash(page)).toHaveCount(0);

  await open(page, "/");
  await runUntilAsked(page, 10_000);
  await page.evaluate(() => fetch("/healthz"));
  await expect(splash(page)).toHaveCount(0);
});

test("a picture that has come in part holds the countdown back for two seconds at most", async ({ page }) => {
  await page.route("**/750x420.webp", () => {});
  await page.addInitScript(() => Object.defineProperty(Image.prototype, "naturalWidth", { value: 750 }));
  await page.goto("/games/wolf-gold", { waitUntil: "domcontentloaded" });
  await expect(splash(page)).toBeVisible();
  await page.clock.runFor(1999);
  await expect(page.getByRole("timer")).toHaveCount(0);
  await Promise.all([page.waitForRequest(/tally\?visit/), page.clock.runFor(1)]);
  await page.clock.runFor(1);
  await expect(page.getByRole("timer")).toHaveText("5");
});

test("a visitor from our own pages gets none on a game, not even after a reload", async ({
  page,
  makara,
}) => {
  await open(page, "/");
  for (const arrive of [
    () => page.getByRole("link", { name: "Wolf Gold" }).tap(),
    () => page.reload(),
    () => page.goto("/games/fruit-party", { referer: `${makara.url}/` }),
  ]) {
    await Promise.all([page.waitForResponse(/tally\?game/), arrive()]);
    await page.clock.runFor(20_000);
    await expect(splash(page)).toHaveCount(0);
  }
});

test("the home page's comes after ten seconds, once an hour", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => request.url().includes("running") && asked.push(request));
  async function asksAfterTenSeconds() {
    await open(page, "/");
    asked.length = 0;
    await page.clock.runFor(9999);
    await page.evaluate(() => fetch("/healthz"));
    expect(asked).toEqual([]);
    await page.clock.runFor(1);
    await page.evaluate(() => fetch("/healthz"));
    return asked.length === 1;
  }
  expect(await asksAfterTenSeconds()).toBe(true);
  await expect(page.getByRole("timer")).toBeVisible();
  await page.clock.fastForward(3_590_000);
  expect(await asksAfterTenSeconds()).toBe(false);
  await expect(splash(page)).toHaveCount(0);
  expect(await asksAfterTenSeconds()).toBe(true);
  await expect(splash(page)).toBeVisible();
});

test("a game's opens before the scripts have come, and not again at a reload", async ({ page }) => {
  const release = await holdBack(page);
  await page.goto("/games/wolf-gold", { waitUntil: "commit" });
  await expect(splash(page)).toBeVisible();
  release();
  await hydrated(page);
  await page.reload();
  await hydrated(page);
  await expect(splash(page)).toHaveCount(0);
});

test("the home page's waits for typing and touching, and takes no tap in its first half second", async ({
  page,
  makara,
}) => {
  await open(page, "/");
  await page.clock.runFor(9000);
  for (const letter of "wolf") {
    await searchBox(page).press(letter);
    await page.clock.runFor(1500);
  }
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 600 }] });
  await page.clock.runFor(30_000);
  await expect(searchBox(page)).toHaveValue("wolf");
  await expect(splash(page)).toHaveCount(0);
  await touch.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });

  await touch.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await runUntilAsked(page, 2000);
  await expect(page.getByRole("timer")).toBeVisible();
  const tapAd = () => page.touchscreen.tap(195, 280);
  const guardEndsAt = await splash(page).evaluate(
    (dialog) => dialog.getAnimations({ subtree: true })[0].effect.getComputedTiming().endTime,
  );
  expect(guardEndsAt).toBe(500);
  await tapAd();
  await expect(splash(page).getByRole("link")).not.toHaveAttribute("data-followed");
  await splash(page).evaluate((dialog) => dialog.getAnimations({ subtree: true })[0].finish());
  await tapAd();
  await expect.poll(() => makara.sql("select clicks from ad_days")).toEqual([{ clicks: 1 }]);
});

test("neither a picture that fails nor an ad that has ended uses up the hour", async ({ page, makara }) => {
  await page.route("**/750x420.webp", (route) => route.abort());
  await open(page, "/");
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().includes("750x420")),
    page.clock.runFor(10_000),
  ]);
  await expect(page.locator("dialog")).toHaveCount(0);
  await page.unroute("**/750x420.webp");

  await open(page, "/");
  const [{ id }] = makara.sql("select id from ads");
  await makara.admin("PATCH", `/api/ads/${id}/toggle-active`);
  await runUntilAsked(page, 10_000);
  await page.evaluate(() => fetch("/healthz"));
  await expect(page.locator("dialog")).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.homeSplashShownAt)).toBeUndefined();
});
