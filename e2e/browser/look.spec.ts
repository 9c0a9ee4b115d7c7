import { DESKTOP, expect, expectAccessible, hydrated, test } from "../support/browser.js";
import { fillPanel } from "../support/panel-routes.js";
import { openDashboard, overflowing } from "../support/panel.js";
import { gridTiles, scrollToEnd } from "../support/portal.js";

const saveSite = async (makara, fields) =>
  (await openDashboard(makara)).save("/admin/settings", { homeSplash: [], gameSplash: [], ...fields });

test("at 320 px a series' games read apart, edges line up, and a long grid has a way up", async ({
  page,
  makara,
  standIns,
}) => {
  for (const name of ["Hold & Spinner", "Keeping it Reel", "Reel Action", "Megaways", "1000"])
    await makara.addGame(standIns.game(`Big Bass Bonanza ${name}`));
  await page.setViewportSize({ width: 320, height: 480 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/");
  await hydrated(page);
  expect(await overflowing(page)).toEqual([]);
  const edges = async (locator) =>
    locator.boundingBox().then(({ x, width, height }) => ({ x, width, height }));
  expect(await edges(page.getByText("Reklam bulunamadı").locator(".."))).toEqual({
    x: 14,
    width: 292,
    height: 120,
  });
  for (const chip of await page.getByRole("navigation", { name: "Sıralama" }).locator("> *").all())
    expect((await chip.boundingBox()).height).toBe(44);

  await gridTiles(page).first().scrollIntoViewIfNeeded();
  const uncutEnds = await gridTiles(page)
    .locator("[translate] > :last-child")
    .evaluateAll((lines) =>
      lines.slice(0, 5).map((line) => line.scrollWidth <= line.clientWidth && line.textContent),
    );
  expect(uncutEnds).toEqual(["Bonanza 1000", "Megaways", "Reel Action", "it Reel", "& Spinner"]);

  await makara.addAd(standIns.banner("Kahve"));
  await page.goto("/");
  expect(await edges(page.getByRole("link", { name: "Reklam Kahve" }))).toEqual({
    x: 14,
    width: 292,
    height: 120,
  });
  await hydrated(page);
  await scrollToEnd(page);
  await expect(gridTiles(page)).toHaveCount(23);
  await scrollToEnd(page);
  await page.getByRole("button", { name: "Başa dön" }).tap();
  await expect.poll(() => page.evaluate(() => window.scrollY)).toBe(0);
});

test("a 404 offers games, the contact text has links, and the gate knows a turned phone", async ({
  page,
  makara,
  standIns,
}) => {
  const contactText = "Yazın: reklam@example.com ya da www.example.com/reklam. javascript:alert(1)";
  await saveSite(makara, { contactText, logoUrl: `${standIns.url}/480x128.webp` });
  for (const path of ["/yok", "/game/yok", "/games/yok"]) {
    expect((await page.goto(path)).status()).toBe(404);
    await expect(page.locator('a[href^="/game/"]')).toHaveCount(6);
  }
  await page.goto("/iletisim");
  await expect(page.getByRole("article")).toContainText(contactText);
  expect(await page.locator("article a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
    "mailto:reklam@example.com",
    "https://www.example.com/reklam",
  ]);

  await page.setViewportSize({ width: 664, height: 340 });
  await expect(page.getByText("telefonunuzu dik çevirin")).toBeVisible();
  await expect(page.getByText("bir mobil cihaz kullanın")).toBeHidden();
  await expect(page.getByRole("img", { name: "Makara" })).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
});

test.describe("with 'Siteyi Göster'", () => {
  test.use(DESKTOP);

  test("the grid fills the window, and the game is 16:9 and whole on the first screen", async ({
    page,
    makara,
    standIns,
  }) => {
    await saveSite(makara, { wideWindows: "column" });
    await makara.addAd(standIns.square("Kitap"));
    await page.goto("/");
    await hydrated(page);
    await expectAccessible(page);
    expect((await page.locator("#oyunlar ul").boundingBox()).width).toBeGreaterThan(1180);
    const tops = await gridTiles(page).evaluateAll((links) => links.map((link) => link.parentNode.offsetTop));
    expect(tops.filter((top) => top === tops[0])).toHaveLength(7);
    await gridTiles(page).first().click();
    const { width, height, y } = await page.locator("iframe").boundingBox();
    expect(width / height).toBeCloseTo(16 / 9);
    expect(y + height).toBeLessThanOrEqual(900 - 52);
    expect(await overflowing(page)).toEqual([]);
  });
});

test("a long unbroken name makes no page of the portal scroll sideways", async ({ page, makara }) => {
  const name = "Uzun".repeat(29);
  const { game, slug, campaign } = await fillPanel(makara, name);
  await makara.admin("PUT", `/api/games/${game._id}`, {
    description: name,
    article: `## ${name}\n\n${name}`,
  });
  await saveSite(makara, { name: name.slice(0, 40), contactText: name, homeArticle: name });
  const panel = await openDashboard(makara);
  const [report] = /\/rapor\/\w+/.exec(
    (await panel.follow(await panel.post(`/admin/campaigns/${campaign._id}/share`))).text,
  );
  await page.setViewportSize({ width: 320, height: 568 });
  for (const path of [
    "/",
    `/?q=${name}`,
    `/?q=${name}xyzxyz`,
    `/kategori/${slug}`,
    `/game/${game._id}`,
    "/iletisim",
    "/gizlilik",
    "/sorumlu-oyun",
    "/yok",
    report,
  ]) {
    await page.goto(path);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(320);
  }
});
