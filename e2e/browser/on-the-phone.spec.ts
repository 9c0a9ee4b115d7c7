import { expect, hydrated, PHONE, test } from "../support/browser.js";
import { openDashboard } from "../support/panel.js";
import { addNumberedGames, gridTiles, open, scrollToEnd, searchBox } from "../support/portal.js";
import { startStandIns } from "../support/stand-ins.js";

const TURNED = { width: PHONE.viewport.height, height: PHONE.viewport.width };

const saveSettings = async (makara, settings) =>
  (await openDashboard(makara)).save("/admin/settings", settings);
const frames = (page) =>
  page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));

async function playAndReturn(page, tile) {
  await Promise.all([page.waitForResponse(/tally\?game/), tile.tap()]);
  await page.goBack();
  await expect(searchBox(page)).toBeAttached();
}

test("the bar has 'Paylaş', and trouble is behind one button", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  await page.addInitScript(() => delete Navigator.prototype.share);
  await open(page, "/game/wolf-gold");
  const game = page.getByRole("region", { name: "Oyun", exact: true });
  const controls = game.locator("summary, a, button").filter({ visible: true });
  await expect(controls).toHaveText(["Sorun mu var?", "Paylaş", "Tam ekran"]);
  await game.getByText("Paylaş").tap();
  await expect(game.getByText("Bağlantı kopyalandı")).toBeInViewport();
  await game.getByText("Sorun mu var?").tap();
  await expect(controls).toContainText(["Tekrar dene", "Yeni sekmede aç", "Oyun açılmıyor"]);
  for (const control of await controls.all()) await expect(control).toBeInViewport({ ratio: 1 });
  await game.getByText("Tekrar dene").tap();
  await expect(controls).toHaveCount(3);
});

test("the frame keeps its permissions through a redirect to another origin", async ({
  page,
  makara,
  standIns,
}) => {
  const other = await startStandIns();
  const iframeUrl = `${standIns.url}/redirect?to=${other.url}/game`;
  const { _id } = await makara.addGame(standIns.game("Yönlenen", { iframeUrl }));
  await page.goto(`/game/${_id}`);
  const allowed = await page
    .frameLocator("iframe")
    .getByRole("button")
    .evaluate(() => [origin, document.fullscreenEnabled, document.featurePolicy.allowsFeature("autoplay")]);
  other.stop();
  expect(allowed).toEqual([other.url, true, true]);
});

// Headless Chromium ignores the hint, so this can only see that it is given.
test("a finger on a tile asks for the connection to the game's host", async ({ page, makara, standIns }) => {
  const hosts = [standIns.url, makara.url];
  for (const host of hosts) await makara.addGame(standIns.game(host, { iframeUrl: `${host}/game` }));
  await open(page, "/");
  for (const [index, host] of hosts.toReversed().entries()) {
    await gridTiles(page).nth(index).dispatchEvent("pointerdown");
    await expect(page.locator("link[rel=preconnect]")).toHaveAttribute("href", host);
  }
});

for (const width of [390, 600])
  test(`a keyboard that shrinks a window of ${width} px is no turned phone`, async ({ page, makara }) => {
    await saveSettings(makara, { wideWindows: "column" });
    await page.setViewportSize({ width, height: 900 });
    await open(page, "/game/wolf-gold");
    await page.locator("header label").tap();
    await page.setViewportSize({ width, height: 330 });
    await frames(page);
    await expect(page.getByRole("button", { name: "Tam ekran", exact: true })).toBeAttached();
    await searchBox(page).tap({ trial: true, timeout: 5000 });
  });

for (const javaScriptEnabled of [true, false])
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });

    test("the navbar's search box has a way out", async ({ page }) => {
      await page.goto("/game/wolf-gold");
      await page.locator("header label").tap();
      await page.keyboard.type("şeker");
      await page.setViewportSize({ width: 390, height: 330 });
      const leave = page.getByRole("button", { name: "Vazgeç" });
      await leave.tap({ timeout: 5000 });
      await expect(searchBox(page)).toHaveValue("");
      for (const hidden of [searchBox(page), leave]) await expect(hidden).toHaveCSS("opacity", "0");
      await page.getByRole("link", { name: "Geri" }).tap();
      await expect(page).toHaveURL("/");
    });
  });

test("a name of twelve letters is whole at every width", async ({ page, makara }) => {
  const cutNames = () =>
    page
      .getByText("Demo Oyunlar", { exact: true })
      .filter({ visible: true })
      .evaluateAll((names) => names.map((name) => name.scrollWidth > name.clientWidth));
  for (const wideWindows of ["gate", "column"]) {
    await saveSettings(makara, { name: "Demo Oyunlar", wideWindows });
    for (const path of ["/", "/game/wolf-gold"]) {
      await page.goto(path);
      for (const width of [320, 360, 375, 390, 412, 459, 460, 768, 1280, 1920]) {
        await page.setViewportSize({ width, height: 900 });
        expect.soft(await cutNames(), `${wideWindows} ${path} ${width}`).toEqual([false]);
      }
    }
  }
});

test("every sideways row comes back where it was left", async ({ page, makara }) => {
  const played = makara.sql("select id, title from games limit 8").map((game) => ({ ...game, covers: [] }));
  await page.goto("/robots.txt");
  await page.evaluate((played) => (localStorage.recentGames = JSON.stringify(played)), played);
  await open(page, "/");
  const rows = page.locator("main :is(ul, nav)");
  const offsets = () => rows.evaluateAll((rows) => rows.map((row) => row.scrollLeft));
  await rows.evaluateAll((rows) => rows.forEach((row, index) => row.scrollTo(100 + index, 0)));
  const before = await offsets();
  expect(before.filter(Boolean).length).toBeGreaterThanOrEqual(3);
  await playAndReturn(page, gridTiles(page).first());
  await expect.poll(offsets).toEqual(before);
});

test("turning near the top of the wide layout stays near the top", async ({ page, makara }) => {
  await saveSettings(makara, { wideWindows: "column" });
  await open(page, "/");
  await page.evaluate(() => scrollTo(0, 40));
  await frames(page);
  for (const size of [TURNED, PHONE.viewport]) {
    await page.setViewportSize(size);
    await frames(page);
    expect(await page.evaluate(() => scrollY)).toBe(40);
  }
});

test("a game that was closed for a while returns to 'Son Oynadıklarım'", async ({ page, makara }) => {
  const recent = page.locator("section", { hasText: "Son Oynadıklarım" }).locator("a span");
  for (const id of ["wolf-gold", "fruit-party"])
    await Promise.all([page.waitForResponse(/tally\?game/), page.goto(`/game/${id}`)]);
  for (const [isClosed, titles] of [
    [true, ["Wolf Gold"]],
    [false, ["Fruit Party", "Wolf Gold"]],
  ]) {
    await makara.admin("PUT", "/api/games/fruit-party", { isClosed });
    await page.goto("/");
    await hydrated(page);
    await expect(recent).toHaveText(titles);
  }
});

test("after Back, a long grid draws only the tiles that the visitor comes near", async ({
  page,
  makara,
  standIns,
}) => {
  await addNumberedGames(makara, standIns, 102);
  await saveSettings(makara, { homeSplash: [] });
  await open(page, "/");
  await expect
    .poll(() => scrollToEnd(page).then(() => gridTiles(page).count()), { intervals: [100], timeout: 40_000 })
    .toBe(120);
  await playAndReturn(page, gridTiles(page).last());
  const emptyInSight = () =>
    page
      .locator("#oyunlar > ul > li:empty")
      .evaluateAll((boxes) =>
        boxes
          .map((box) => box.getBoundingClientRect())
          .filter(({ top, bottom }) => bottom > 0 && top < innerHeight),
      );
  await expect.poll(emptyInSight).toEqual([]);
  expect(await gridTiles(page).count()).toBeLessThan(50);
  for (const top of [0, 3000]) {
    await page.evaluate((top) => scrollTo(0, top), top);
    await expect.poll(emptyInSight).toEqual([]);
  }
});
