import { expect, expectAccessible, test } from "../support/browser.js";
import { holdBack } from "../support/portal.js";

const frameBox = (page) => page.locator("iframe").boundingBox();
const splash = (page) => page.getByRole("dialog", { name: "Reklam" });

/** Resolves when the page has seen that it is on screen, which is when its timers start. */
const open = (page, path, options) =>
  Promise.all([page.waitForRequest(/tally\?visit/), page.goto(path, options)]);

test("turning the phone or going full screen fills the screen, and never reloads the game", async ({
  page,
  makara,
  standIns,
}) => {
  const { _id } = await makara.addGame(standIns.game("Dönen"));
  // As on an iPhone.
  await page.addInitScript(() => delete Element.prototype.requestFullscreen);
  await open(page, `/game/${_id}`);
  const game = page.frameLocator("iframe");
  await game.getByRole("button", { name: "Çevir" }).tap();

  await page.setViewportSize({ width: 844, height: 390 });
  await expect.poll(() => frameBox(page)).toEqual({ x: 0, y: 0, width: 844, height: 390 });
  await game.getByRole("button", { name: "Çevir" }).tap();
  await page.setViewportSize({ width: 900, height: 900 });
  await expect(page.getByText("Şu anki genişlik: 900 px")).toBeVisible();
  await page.setViewportSize({ width: 390, height: 844 });

  await page.getByRole("button", { name: "Tam ekran" }).tap();
  await expect.poll(() => frameBox(page)).toEqual({ x: 0, y: 44, width: 390, height: 800 });
  await page.getByRole("button", { name: "Tam ekrandan çık" }).tap();
  await expect.poll(async () => (await frameBox(page)).height).toBe(713);

  const refused = page.waitForEvent("console", (message) => message.text().includes("sandboxed"));
  await game.getByRole("link", { name: "Lobi" }).tap({ noWaitAfter: true });
  await refused;
  await expect(game.locator("output")).toHaveText("2");
  await expect(page.getByRole("link", { name: "Yeni sekmede aç" })).toHaveAttribute(
    "href",
    `${standIns.url}/game`,
  );
  expect(standIns.paths.filter((path) => !path.endsWith(".webp"))).toEqual(["/game"]);
  expect(makara.sql("select plays from game_days")).toEqual([{ plays: 1 }]);
});

test("a tap on the full-screen button before hydration isn't lost", async ({ page, makara, standIns }) => {
  const { _id } = await makara.addGame(standIns.game("Erken"));
  const release = await holdBack(page);
  await page.goto(`/game/${_id}`, { waitUntil: "commit" });
  await page.getByRole("button", { name: "Tam ekran" }).tap();
  release();
  await expect(page.getByRole("button", { name: "Tam ekrandan çık" })).toBeVisible();
});

test("blocked ads and failed counts leave the game playable", async ({ page, makara, standIns }) => {
  const { _id } = await makara.addGame(standIns.game("Engelli"));
  await makara.addAd(standIns.banner("Kahve"));
  await makara.addAd(standIns.square("Kitap", { isSplash: true }));
  await page.route(/tally|686x240|750x420/, (route) => route.abort());
  const warned = page.waitForEvent("console", (message) => message.text() === "Görüntülenme kaydedilemedi");
  await page.goto(`/game/${_id}`);
  await warned;
  await expect(page.getByText("Reklam yüklenemedi").first()).toBeVisible();
  await expect(splash(page)).toHaveCount(0);
  await page.frameLocator("iframe").getByRole("button", { name: "Çevir" }).tap();
  await expect(page.frameLocator("iframe").locator("output")).toHaveText("1");
});

test("similar games open in one step of history, and a game can be shared", async ({
  page,
  makara,
  standIns,
}) => {
  makara.sql("update games set iframe_url = ?", `${standIns.url}/game`);
  await page.addInitScript(() => (navigator.share = async (data) => (window.shared = data)));
  await open(page, "/games/sugar-rush");
  await page.getByRole("button", { name: "Paylaş" }).tap();
  await expect
    .poll(() => page.evaluate(() => window.shared))
    .toEqual({ title: "Sugar Rush", url: page.url() });
  await page.locator("section", { hasText: "Benzer Oyunlar" }).getByRole("link").first().tap();
  await expect(page.getByRole("heading", { name: "Sugar Rush 1000" })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Sugar Rush", exact: true })).toBeVisible();
});

test.describe("splashes", () => {
  test.beforeEach(async ({ page, makara, standIns }) => {
    await makara.addAd(standIns.square("Kitap", { isSplash: true }));
    // Time moves only when a test says so.
    await page.clock.install({ time: 1_800_000_000_000 });
    await page.clock.pauseAt(1_800_000_100_000);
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

  test("a slow picture holds the countdown back for two seconds at most", async ({ page }) => {
    await page.route("**/750x420.webp", () => {});
    await open(page, "/games/wolf-gold", { waitUntil: "commit" });
    await expect(splash(page)).toBeVisible();
    await page.clock.runFor(1999);
    await expect(page.getByRole("timer")).toHaveCount(0);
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
    async function showsAfterTenSeconds() {
      await open(page, "/");
      await page.clock.runFor(9999);
      await expect(splash(page)).toHaveCount(0);
      await page.clock.runFor(1);
      return page.evaluate(() => Number(localStorage.homeSplashShownAt) === Date.now());
    }
    expect(await showsAfterTenSeconds()).toBe(true);
    await expect(splash(page)).toBeVisible();
    await page.clock.fastForward(3_590_000);
    expect(await showsAfterTenSeconds()).toBe(false);
    await expect(splash(page)).toHaveCount(0);
    expect(await showsAfterTenSeconds()).toBe(true);
    await expect(splash(page)).toBeVisible();
  });
});
