import { expect, test } from "../support/browser.js";
import { holdBack, open, stopTime } from "../support/portal.js";

const frameBox = (page) => page.locator("iframe").boundingBox();
const trouble = (page) => page.getByText("Sorun mu var?");
const splash = (page) => page.getByRole("dialog", { name: "Reklam" });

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
  await page.getByRole("button", { name: "Tam Ekrandan Çık" }).tap();
  await expect(page.getByRole("link", { name: "Geri" })).toBeVisible();
  await expect.poll(async () => (await frameBox(page)).height).toBe(338);
  await page.getByRole("button", { name: "Tam Ekran" }).tap();
  await expect.poll(() => frameBox(page)).toEqual({ x: 0, y: 0, width: 844, height: 390 });
  await page.getByRole("button", { name: "Tam Ekrandan Çık" }).tap();
  await page.setViewportSize({ width: 900, height: 900 });
  await expect(page.getByText("Şu anki genişlik: 900 px")).toBeVisible();
  await page.setViewportSize({ width: 390, height: 844 });

  await page.getByRole("button", { name: "Tam Ekran" }).tap();
  await expect.poll(() => frameBox(page)).toEqual({ x: 0, y: 0, width: 390, height: 792 });
  await page.getByRole("button", { name: "Tam Ekrandan Çık" }).tap();
  await expect.poll(async () => (await frameBox(page)).height).toBe(713);

  const refused = page.waitForEvent("console", (message) => message.text().includes("sandboxed"));
  await game.getByRole("link", { name: "Lobi" }).tap({ noWaitAfter: true });
  await refused;
  await expect(game.locator("output")).toHaveText("2");
  await trouble(page).tap();
  await expect(page.getByRole("link", { name: "Yeni Sekmede Aç" })).toHaveAttribute(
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
  await page.getByRole("button", { name: "Tam Ekran" }).tap();
  release();
  await expect(page.getByRole("button", { name: "Tam Ekrandan Çık" })).toBeVisible();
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

test("a banner's picture that hangs is reported once, and is still counted if it comes", async ({
  page,
  makara,
  standIns,
}) => {
  await makara.addAd(standIns.banner("Kahve"));
  const counts = [];
  page.on("request", (request) => /ad=\w+&slot=home/.test(request.url()) && counts.push(request.url()));
  const release = await holdBack(page, "**/686x240.webp");
  // Time runs until the scripts, which wait a while for the picture, have started.
  await page.clock.install();
  await open(page, "/", { waitUntil: "domcontentloaded" });
  // A timer starts only when the browser has seen the box, so the clock may have to be moved again.
  const countsAfter = (ms) => async () => {
    await page.clock.runFor(ms);
    return counts.map((url) => (url.includes("failed") ? "failed" : "seen"));
  };
  expect(await countsAfter(1500)()).toEqual([]);
  await expect.poll(countsAfter(5000)).toEqual(["failed"]);
  expect(await countsAfter(20_000)()).toEqual(["failed"]);
  expect(makara.sql("select * from ad_days")).toEqual([]);

  release();
  await expect.poll(countsAfter(1000)).toEqual(["failed", "seen"]);
  await expect.poll(() => makara.sql("select impressions from ad_days")).toEqual([{ impressions: 1 }]);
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

test("the title shows at once, one tap shows the whole game, and the bar is always there to scroll by", async ({
  page,
  makara,
  standIns,
}) => {
  const { _id } = await makara.addGame(standIns.game("Sığan"));
  await open(page, `/game/${_id}`);
  const [title, fullScreen] = [
    page.getByRole("link", { name: "Sığan Ekrana Sığdır" }),
    page.getByRole("button", { name: "Tam Ekran" }),
  ];
  await expect(title).toBeInViewport({ ratio: 1 });
  await expect(fullScreen).toBeInViewport({ ratio: 1 });
  await title.tap();
  await expect.poll(() => frameBox(page)).toEqual({ x: 0, y: 0, width: 390, height: 612 });
  for (const top of [100, 300, 600]) {
    await page.evaluate((top) => window.scrollTo(0, top), top);
    await expect(fullScreen).toBeInViewport({ ratio: 1 });
  }
});

test("a game that hangs or refuses is explained beside its frame, and can be tried again", async ({
  page,
  makara,
  standIns,
}) => {
  const { _id } = await makara.addGame(standIns.game("Gelmeyen"));
  const note = page.getByRole("region", { name: "Oyun", exact: true }).getByRole("status");
  const retry = page.getByRole("button", { name: "Tekrar Dene" });
  await stopTime(page);
  await page.route(`${standIns.url}/game`, () => {});
  await open(page, `/game/${_id}`, { waitUntil: "commit" });
  await page.clock.runFor(9999);
  await expect(note).toBeEmpty();
  await page.clock.runFor(1);
  await expect(note).toContainText("Oyunun sunucusu yanıt vermiyor");
  for (const shown of [note, retry, page.getByText("Yeni Sekmede Aç"), page.getByText("Oyun Açılmıyor")])
    await expect(shown).toBeInViewport({ ratio: 1 });

  await page.route(`${standIns.url}/game`, (route) =>
    route.fulfill({ headers: { "X-Frame-Options": "DENY" }, body: "-" }),
  );
  await retry.tap();
  await expect(note).toBeEmpty();
  await expect(page.locator("iframe")).toHaveAttribute("data-loaded");
  await page.clock.runFor(10_000);
  await expect(note).toContainText("Oyun açılmadı mı?");
  await page.clock.runFor(30_000);
  await expect(note).toBeEmpty();

  await page.route(`${standIns.url}/game`, (route) => route.continue());
  await trouble(page).tap();
  await retry.tap();
  await page.frameLocator("iframe").getByRole("button", { name: "Çevir" }).tap();
  await page.clock.runFor(10_000);
  await expect(note).toBeEmpty();
  expect(await page.evaluate(() => history.length)).toBe(2);
});

test("the banners aren't counted under a game that took the whole screen by itself", async ({
  page,
  makara,
  standIns,
}) => {
  const { _id } = await makara.addGame(standIns.game("Kaplayan"));
  await makara.addAd(standIns.banner("Kahve"));
  await stopTime(page);
  await open(page, `/game/${_id}`, { referer: `${makara.url}/` });
  const spin = page.frameLocator("iframe").getByRole("button", { name: "Çevir" });
  await spin.evaluate((button) => (button.onclick = () => document.documentElement.requestFullscreen()));
  const counts = [];
  page.on("request", (request) => request.url().includes("tally?ad=") && counts.push(request));
  // The browser tells the page some frames later. Here it never does, so the second ends in that gap every time.
  await page.evaluate(() =>
    addEventListener("fullscreenchange", (event) => event.stopImmediatePropagation(), true),
  );
  await spin.tap();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.tagName)).toBe("IFRAME");
  await page.clock.runFor(5000);
  await page.evaluate(() => fetch("/healthz"));
  expect(counts).toEqual([]);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 664, height: 340 } });

  test("a turned phone's full screen can be left too", async ({ page }) => {
    await page.goto("/games/wolf-gold");
    expect(await frameBox(page)).toEqual({ x: 0, y: 0, width: 664, height: 340 });
    await page.getByRole("link", { name: "Tam Ekrandan Çık" }).tap();
    await trouble(page).tap();
    await expect(page.getByRole("link", { name: "Yeni Sekmede Aç" })).toBeInViewport();
  });
});
