import { DESKTOP, expect, expectAccessible, hydrated, test } from "../support/browser.js";
import { addNumberedGames, gridTiles, gridTitles, searchBox } from "../support/portal.js";

const expectFirstTile = (page, title) => expect(gridTiles(page).first()).toHaveText(title);

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with JavaScript ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });

    test("a visitor searches, plays inside the frame and follows an ad", async ({
      page,
      makara,
      standIns,
    }) => {
      await makara.addGame(standIns.game("Işık Şöleni", { description: "Çevir'e <b>dokunun</b>." }));
      await makara.addAd(standIns.banner("Kahve", { href: `${standIns.url}/landing?a=1&b=%2F` }));
      await page.goto("/");
      await expect(page.getByRole("heading", { name: "Popüler Oyunlar" })).toBeVisible();
      await expect(page.getByRole("contentinfo")).toContainText(/18\+.*gerçek para.*115/);

      await searchBox(page).fill("ISIK");
      await searchBox(page).press("Enter");
      await expect(page.getByText("1 oyun bulundu")).toBeVisible();
      await expect(page.getByRole("link", { name: "Işık Şöleni" })).toBeInViewport({ ratio: 1 });
      await page.getByRole("link", { name: "Işık Şöleni" }).tap();

      await expect(page.getByRole("heading", { name: "Işık Şöleni" })).toBeVisible();
      await expect(page.getByText("0 görüntülenme")).toBeVisible();
      await expect(page.getByText("Çevir'e <b>dokunun</b>.")).toBeVisible();
      expect(await page.locator("iframe").boundingBox()).toMatchObject({ width: 390, height: 612 });
      const game = page.frameLocator("iframe");
      await game.getByRole("button", { name: "Çevir" }).tap();
      // A browser without JavaScript runs none in the frame either.
      await expect(game.locator("output")).toHaveText(javaScriptEnabled ? "1" : "0");

      const opened = page.context().waitForEvent("page");
      await page.getByRole("link", { name: "Reklam Kahve" }).first().tap();
      await expect(await opened).toHaveURL(`${standIns.url}/landing?a=1&b=%2F`);
      await expect
        .poll(() => makara.sql("select slot, impressions, clicks from ad_days where clicks > 0"))
        .toEqual([{ slot: "gameTop", impressions: 1, clicks: 1 }]);
      expect(await page.context().cookies()).toEqual([]);

      // 'Geri' retraces the way.
      await page.getByRole("link", { name: "18+" }).tap();
      await expect(page.getByRole("heading", { name: "Sorumlu Oyun" })).toBeVisible();
      await page.getByRole("link", { name: "Geri" }).tap();
      await expect(page.getByRole("heading", { name: "Işık Şöleni" })).toBeVisible();
      await page.getByRole("link", { name: "Geri" }).tap();
      await expect(searchBox(page)).toHaveValue("ISIK");
    });

    test("a search that finds nothing suggests near misses; cleared, the grid can be sorted", async ({
      page,
      makara,
    }) => {
      makara.sql("update games set plays = 5 where title = 'Wolf Gold'");
      await page.goto("/?q=bonanca");
      await expect(page.getByText('"bonanca" ile ilgili sonuç bulunamadı')).toBeVisible();
      await expectFirstTile(page, "Sweet Bonanza");
      await page.getByRole("link", { name: "Aramayı temizle" }).tap();
      await expect(searchBox(page)).toHaveValue("");
      await expectFirstTile(page, "Gates of Olympus 1000");

      await page.getByRole("link", { name: "A–Z" }).tap();
      await expectFirstTile(page, "5 Lions Megaways");
      await page.getByRole("link", { name: "Çok Oynanan" }).tap();
      await expectFirstTile(page, "Wolf Gold");
    });

    test("'Geri' leads to the page before, or home from outside, and every page has a search", async ({
      page,
    }) => {
      const tap = (name) => page.getByRole("link", { name, exact: true }).first().tap();
      await page.goto("/kategori/seker");
      await expect(page.getByRole("link", { name: "Şeker", exact: true })).toBeInViewport({ ratio: 1 });
      await tap("Sweet Bonanza Xmas");
      await tap("Geri");
      await expect(page).toHaveURL("/kategori/seker");
      await tap("Sweet Bonanza Xmas");
      await tap("Meyve");
      await expect(page).toHaveURL("/kategori/meyve");
      await tap("Geri");
      await expect(page).toHaveURL("/game/sweet-bonanza-xmas");

      await page.goto("/gizlilik", { referer: "http://127.0.0.1:9/" });
      await tap("Geri");
      await expect(page).toHaveURL("/");
      await page.goto("/game/wolf-gold");
      await page.locator("header label").tap();
      await page.keyboard.type("Balık Avı Slotları\n");
      await expect(page.getByRole("link", { name: "Big Bass Splash", exact: true }).last()).toBeInViewport();
    });

    test("a game that doesn't open is reported once", async ({ page, makara, standIns }) => {
      const game = await makara.addGame(standIns.game("Bozuk"));
      for (let visit = 0; visit < 2; visit++) {
        await page.goto(`/game/${game._id}`);
        await page.getByText("Sorun mu var?").tap();
        await page.getByRole("button", { name: "Oyun Açılmıyor" }).tap();
        await expect(page.getByText("bildiriminiz site yöneticisine iletildi")).toBeVisible();
        await page.goto("/robots.txt");
      }
      expect(makara.sql("select title, broken_reports as n from games where n > 0")).toEqual([
        { title: "Bozuk", n: 1 },
      ]);
    });

    test("the gate starts at 460 px", async ({ page }) => {
      const gate = page.getByText("mobil cihazlar için optimize");
      await page.setViewportSize({ width: 459, height: 800 });
      await page.goto("/");
      await expect(gate).toBeHidden();
      expect((await page.getByRole("banner").boundingBox()).width).toBe(425);
      await page.setViewportSize({ width: 460, height: 800 });
      await expect(gate).toBeVisible();
      await expect(searchBox(page)).toBeHidden();
    });
  });
}

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false, settings: { STARTER_GAMES: "0" } });

  test("plain links lead through every game, with square ads after 12 tiles and then every 24", async ({
    page,
    makara,
    standIns,
  }) => {
    const titles = await addNumberedGames(makara, standIns, 40);
    await makara.addAd(standIns.square("Kitap"));
    await page.goto("/");
    const seen = [];
    const ads = [];
    for (let more = 3; more >= 0; more--) {
      seen.push(...(await gridTitles(page)));
      ads.push(await page.getByRole("link", { name: "Reklam Kitap" }).count());
      if (more)
        await page.goto(await page.getByRole("link", { name: "Daha Fazla Oyun" }).getAttribute("href"));
    }
    expect(seen).toEqual(titles);
    expect(ads).toEqual([1, 0, 1, 0]);
    await expect(page.getByText("Tüm oyunlar gösteriliyor")).toBeVisible();
  });
});

test.describe("on a desktop", () => {
  test.use(DESKTOP);

  test("behind the gate the game isn't loaded and nothing is counted, until the window narrows", async ({
    page,
    makara,
    standIns,
  }) => {
    const game = await makara.addGame(standIns.game("Kapıda"));
    await makara.addAd(standIns.banner("Kahve"));
    await makara.addAd(standIns.square("Kitap", { isSplash: true }));
    await page.clock.install();
    await page.goto(`/game/${game._id}`);
    await expect(page.getByText("Şu anki genişlik: 1280 px")).toBeVisible();
    await expect(page.getByRole("img", { name: "Bu sayfanın QR kodu" })).toHaveJSProperty("complete", true);
    await page.clock.runFor(20_000);
    await expectAccessible(page);
    expect(standIns.paths).not.toContain("/game");
    expect(makara.sql("select day from site_days union select day from ad_days")).toEqual([]);

    await page.setViewportSize({ width: 400, height: 800 });
    await expect(page.getByRole("dialog", { name: "Reklam" })).toBeVisible();
    await expect
      .poll(() => makara.sql("select visitors, plays from site_days"))
      .toEqual([{ visitors: 1, plays: 1 }]);
    await expect.poll(() => standIns.paths).toContain("/game");
  });
});

test("every public screen passes axe", async ({ page, makara, standIns }) => {
  const game = await makara.addGame(standIns.game("Erişilebilir", { description: "Açıklama" }));
  await makara.addAd(standIns.banner("Kahve"));
  await makara.addAd(standIns.square("Kitap"));
  for (const path of [
    "/",
    "/?q=bonanca",
    `/game/${game._id}`,
    "/game/yok",
    "/yok",
    "/sorumlu-oyun",
    "/gizlilik",
    "/iletisim",
  ]) {
    await page.goto(path);
    await hydrated(page);
    await expectAccessible(page);
  }
});

test("a keyboard alone searches, opens a game and goes back", async ({ page }) => {
  async function tabTo(target) {
    for (
      let presses = 0;
      presses < 30 && !(await target.evaluate((node) => node === document.activeElement));
      presses++
    ) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  }
  await page.goto("/");
  await hydrated(page);
  await tabTo(searchBox(page));
  await page.keyboard.type("wolf");
  await expect(page.getByText("1 oyun bulundu")).toBeVisible();
  await tabTo(page.getByRole("link", { name: "Wolf Gold" }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Wolf Gold" })).toBeVisible();
  await page.getByRole("link", { name: "Geri" }).press("Enter");
  await expect(searchBox(page)).toHaveValue("wolf");

  // Tabbing out of the box and its results resets the search.
  await gridTiles(page).focus();
  await page.keyboard.press("Tab");
  await expect(searchBox(page)).toHaveValue("");
});
