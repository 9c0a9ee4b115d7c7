import { expect, hydrated, test } from "../support/browser.js";
import { expectSameBox, gridTiles, gridTitles, holdBack, scrollToEnd, searchBox } from "../support/portal.js";

async function play(page, tile) {
  await Promise.all([page.waitForResponse(/tally\?game/), tile.tap()]);
}

test.beforeEach(async ({ page, makara, standIns }) => {
  await makara.addAd(standIns.banner("Kahve"));
  await page.goto("/?utm_source=mesaj");
  await hydrated(page);
});

test("the end of the list, a search and the favourites' row are where they were", async ({ page }) => {
  async function expectSamePlace(tile, goBack) {
    await tile.scrollIntoViewIfNeeded();
    await page.evaluate(() =>
      document
        .getAnimations()
        .forEach((animation) => animation.effect.target.closest("li") && animation.cancel()),
    );
    const before = await tile.locator("..").boundingBox();
    await play(page, tile);
    await goBack();
    await expectSameBox(tile.locator(".."), before);
  }
  const ways = [() => page.goBack(), () => page.getByRole("link", { name: "Geri" }).tap()];
  await scrollToEnd(page);
  await expect(page.getByText("Tüm oyunlar gösteriliyor")).toBeVisible();
  await scrollToEnd(page);
  for (const way of ways) await expectSamePlace(gridTiles(page).nth(17), way);
  await searchBox(page).fill("dog house");
  await expect(page.getByText("2 oyun bulundu")).toBeVisible();
  for (const way of ways) await expectSamePlace(gridTiles(page).nth(1), way);
  await searchBox(page).fill("");
  await expect(gridTiles(page).nth(2)).toBeVisible();
  await expectSamePlace(page.locator("[data-favorites] a").nth(5), ways[0]);
});

test("a deleted game has gone, and the games played last are up to date, after a reload too", async ({
  page,
  makara,
}) => {
  const [first, second, third] = await gridTitles(page);
  const tile = (name) => gridTiles(page).and(page.getByRole("link", { name, exact: true }));
  await play(page, tile(first));
  const [{ id }] = makara.sql("select id from games where title = ?", third);
  await makara.admin("DELETE", `/api/games/${id}`);
  await page.goBack();
  await expect(tile(second)).toBeVisible();
  await expect(tile(third)).toHaveCount(0);
  await play(page, tile(second));
  await page.goBack();

  const recent = page.locator("section", { hasText: "Son Oynadıklarım" }).locator("a span");
  await expect(recent).toHaveText([second, first]);
  await play(page, recent.last());
  await page.goBack();
  await expect(recent).toHaveText([first, second]);

  // They are there before the scripts, which then move nothing.
  const hidden = await tile(second).getAttribute("data-game");
  await page.goto("/robots.txt");
  await makara.admin("PUT", `/api/games/${hidden}`, { isHidden: true });
  const release = await holdBack(page);
  await page.goto("/", { waitUntil: "commit" });
  await expect(recent).toHaveText([first, second]);
  await expect(recent.first()).toBeInViewport();
  const box = await searchBox(page).boundingBox();
  release();
  await expect(recent).toHaveText([first]);
  expect(await searchBox(page).boundingBox()).toEqual(box);
  await page.goto("/kategori/seker");
  await expect(recent).toHaveCount(0);
});

test("'Başa dön' keeps a search", async ({ page }) => {
  await searchBox(page).fill("s");
  await expect(page.getByText("22 oyun bulundu")).toBeVisible();
  await page.setViewportSize({ width: 390, height: 300 });
  await scrollToEnd(page);
  await expect(gridTiles(page)).toHaveCount(22);
  await scrollToEnd(page);
  await page.getByRole("button", { name: "Başa dön" }).tap();
  await expect(searchBox(page)).toHaveValue("s");
});

test("a reload keeps the tile, the last games get their present titles, and a second tab's 'Geri' ends at home", async ({
  page,
  context,
}) => {
  await page.evaluate(() => (localStorage.recentGames = '[{"id":"wolf-gold","title":"Kurt","covers":[]}]'));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  await expect(page.locator("section", { hasText: "Son Oynadıklarım" }).locator("a span")).toHaveText(
    "Wolf Gold",
  );
  await scrollToEnd(page);
  await expect(gridTiles(page)).toHaveCount(18);
  await scrollToEnd(page);
  await page.waitForFunction(() => history.state.grid?.anchor?.index > 11);
  const box = await gridTiles(page).last().boundingBox();
  await page.reload();
  await expectSameBox(gridTiles(page).nth(17), box);

  await page.goto("/kategori/seker");
  const [tab] = await Promise.all([
    context.waitForEvent("page"),
    gridTiles(page)
      .first()
      .click({ modifiers: ["Control"] }),
  ]);
  await hydrated(tab);
  for (const path of ["/kategori/seker", "/"]) {
    await tab.getByRole("link", { name: "Geri" }).tap();
    await expect(tab).toHaveURL(path);
  }
});
