import { expect, hydrated, test } from "../support/browser.js";
import { BAD_LINES, gridTiles, gridTitles, open, searchBox, stopTime } from "../support/portal.js";

const OUR_DATA = /\/tiles|\.data/;

async function expectFailure(page, text) {
  await expect(page.getByRole("alert")).toContainText(text);
  await expect(page.getByRole("alert")).toHaveCSS("color", "rgb(255, 133, 133)");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
}

const retry = (page) => page.getByRole("alert").getByRole("button", { name: "Tekrar Dene" }).tap();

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

async function startGame(page, makara, standIns) {
  const { _id } = await makara.addGame(standIns.game("Süren"));
  await stopTime(page);
  await open(page, `/game/${_id}`);
  await page.waitForLoadState("networkidle");
  await page.frameLocator("iframe").getByRole("button", { name: "Çevir" }).tap();
  // The page notices that touch, and so won't ask whether the game has opened.
  await page.clock.runFor(1);
  return page.frameLocator("iframe").locator("output");
}

for (const [name, fail] of Object.entries(BAD_LINES))
  test(`no report or link takes a running game away (${name})`, async ({ page, makara, standIns }) => {
    const spins = await startGame(page, makara, standIns);
    // Scripts too: no page may need code that hasn't come yet.
    await page.route(`${makara.url}/**`, fail);
    async function tapAndWait(control) {
      await Promise.all([page.waitForRequest(OUR_DATA), control.tap()]);
      if (name === "stalled") await page.clock.runFor(10_000);
    }
    const report = page.getByRole("button", { name: "Oyun Açılmıyor" });
    await page.getByText("Sorun mu var?").tap();
    await tapAndWait(report);
    await expect(page.getByText("Bildirim gönderilemedi: Sunucu yanıt vermedi")).toBeInViewport();
    for (const link of ["Geri", "Makara", "Gizlilik", "İletişim"]) {
      // A full load has no step before it, so 'Geri' is a link like the others.
      await tapAndWait(page.getByRole("link", { name: link, exact: true }));
      await expectFailure(page, "Sayfa yüklenemedi");
      await page.getByRole("alert").getByRole("button", { name: "Kapat" }).tap();
    }

    await page.unrouteAll();
    const asked = [];
    page.on("request", (request) => OUR_DATA.test(request.url()) && asked.push(request.method()));
    await report.tap();
    await expect(page.getByText("bildiriminiz site yöneticisine iletildi")).toBeVisible();
    expect(asked).toEqual(["POST"]);
    await expect(spins).toHaveText("1");
  });

test("the server's own 500, a failed revalidation and a failed form keep the page, and a 404 is shown", async ({
  page,
  makara,
  standIns,
}) => {
  const spins = await startGame(page, makara, standIns);
  const similar = page.locator("a[data-game]").first();
  makara.sql("alter table games rename to gone");
  await similar.tap();
  await expectFailure(page, "Oyun yüklenemedi");
  await expect(spins).toHaveText("1");
  makara.sql("alter table gone rename to games");
  makara.output.stderr = "";
  await makara.admin("DELETE", `/api/games/${await similar.getAttribute("data-game")}`);
  await retry(page);
  await expect(page.getByRole("heading", { name: "Oyun bulunamadı" })).toBeVisible();

  await page.getByRole("link", { name: "İletişim" }).tap();
  await expect(page.getByRole("heading", { name: "İletişim" })).toBeVisible();
  await page.route(OUR_DATA, BAD_LINES.cut);
  // No page does either today, and a page that starts to needs no guard of its own.
  for (const request of [
    () => void window.__reactRouterDataRouter.revalidate(),
    () =>
      void window.__reactRouterDataRouter.fetch("form", "portal", "/game/wolf-gold", {
        formMethod: "post",
        body: "",
      }),
  ]) {
    await Promise.all([page.waitForEvent("requestfailed"), page.evaluate(request)]);
    await page.evaluate(() => fetch("/healthz"));
    await expect(page.getByRole("heading", { name: "İletişim" })).toBeVisible();
  }
});

test("a game's card in an article leaves the article on a cut line, and then opens the game", async ({
  page,
  makara,
}) => {
  await makara.admin("POST", "/api/pages", { title: "En İyiler", article: "/game/wolf-gold" });
  let isCut = true;
  await page.route(OUR_DATA, (route) => (isCut ? route.abort() : route.continue()));
  await open(page, "/yazi/en-iyiler");
  await page
    .getByRole("article")
    .getByRole("link", { name: /Wolf Gold.*Oyna/ })
    .tap();
  await expectFailure(page, "Oyun yüklenemedi");
  await expect(page.getByRole("heading", { name: "En İyiler" })).toBeVisible();
  isCut = false;
  await retry(page);
  await expect(page.getByRole("heading", { name: "Wolf Gold" })).toBeVisible();
});

test("a link in a game's article leaves the game running on a cut line", async ({ page, makara }) => {
  await makara.admin("PUT", "/api/games/wolf-gold", {
    article: "Bir de [şekerlilere](/kategori/seker) bakın.",
  });
  await open(page, "/game/wolf-gold");
  await page.route(`${makara.url}/**`, (route) => route.abort());
  await page.getByRole("link", { name: "şekerlilere" }).tap();
  await expectFailure(page, "Sayfa yüklenemedi");
  await expect(page.locator("iframe")).toBeAttached();
  await page.unrouteAll();
  await retry(page);
  await expect(page).toHaveURL("/kategori/seker");
});
