import { expect, hydrated, test } from "../support/browser.js";
import { gridTiles, gridTitles, open, searchBox, stopTime } from "../support/portal.js";

const OUR_DATA = /\/tiles|\.data/;

async function expectFailure(page, text) {
  await expect(page.getByRole("alert")).toContainText(text);
  await expect(page.getByRole("alert")).toHaveCSS("color", "rgb(255, 133, 133)");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
}

const retry = (page) => page.getByRole("alert").getByRole("button", { name: "Tekrar dene" }).tap();

test("a stalled search, tap or Back is given up on, and what was loaded stays", async ({ page }) => {
  let isStalled = true;
  await page.route(OUR_DATA, (route) => isStalled || route.continue());
  await stopTime(page);
  await open(page, "/");
  const titles = await gridTitles(page);
  await searchBox(page).fill("wolf");
  await page.clock.runFor(10_000);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.clock.runFor(150);
  await expectFailure(page, "Oyunlar yüklenemedi");
  expect(await gridTitles(page)).toEqual(titles);
  isStalled = false;
  await retry(page);
  await expect(page.getByText("1 oyun bulundu")).toBeVisible();

  isStalled = true;
  await gridTiles(page).tap();
  // The loading screen has had its three seconds.
  await expect(page.getByText("Yükleniyor...")).toBeAttached();
  await page
    .getByText("Yükleniyor...")
    .evaluate((text) =>
      text.parentNode.parentNode
        .getAnimations({ subtree: true })
        .forEach((animation) => (animation.currentTime = 3001)),
    );
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(page.getByText("Yükleniyor...")).toBeInViewport();
  await page.clock.runFor(10_000);
  await expectFailure(page, "Oyun yüklenemedi");
  await expect(gridTiles(page)).toBeVisible();
  isStalled = false;
  await retry(page);
  await expect(page.getByRole("heading", { name: "Wolf Gold" })).toBeVisible();

  isStalled = true;
  await Promise.all([page.waitForRequest(OUR_DATA), page.goBack()]);
  await page.clock.runFor(1000);
  await expect(page.getByText("1 oyun bulundu")).toBeVisible();
});

test("offline, no link and no retry leaves the page, and Back has its grid and article", async ({
  page,
  context,
  makara,
}) => {
  makara.sql(`insert into site_settings values ('homeArticle', '"Hoş geldiniz"')`);
  await expect.poll(async () => (await makara.call("GET", "/")).text).toContain("Hoş geldiniz");
  const scripts = [];
  page.on("request", (request) => request.url().endsWith(".js") && scripts.push(request));
  await page.goto("/?utm_source=mesaj");
  await hydrated(page);
  const titles = await gridTitles(page);
  await gridTiles(page).first().tap();
  await expect(page.getByRole("heading", { name: titles[0] })).toBeVisible();
  for (const script of scripts) await (await script.response()).finished();
  await context.setOffline(true);
  await page.goBack();
  await expect.poll(() => gridTitles(page)).toEqual(titles);
  await expect(page.getByText("Hoş geldiniz")).toBeAttached();

  await gridTiles(page).nth(1).tap();
  await expectFailure(page, "Oyun yüklenemedi");
  await retry(page);
  await expectFailure(page, "Oyun yüklenemedi");
  await page.getByRole("button", { name: "Kapat" }).tap();
  await page.getByRole("link", { name: "18+" }).tap();
  await expect(page.getByRole("heading", { name: "Sorumlu Oyun" })).toBeVisible();
  await page.getByRole("link", { name: "İletişim" }).tap();
  await expectFailure(page, "Sayfa yüklenemedi");
  await context.setOffline(false);
  await retry(page);
  await expect(page.getByRole("heading", { name: "İletişim" })).toBeVisible();
});

test("a first touch that comes offline leaves the page as it is, and a search ends an old message", async ({
  page,
  context,
}) => {
  await page.goto("/");
  await hydrated(page);
  await page.waitForLoadState("networkidle");
  await context.setOffline(true);
  await gridTiles(page).first().tap();
  await expectFailure(page, "Oyun yüklenemedi");
  await searchBox(page).fill("wolf");
  await expect(page.getByRole("alert")).toHaveText([/Oyunlar yüklenemedi/]);
});
