import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, hydrated, test } from "../support/browser.js";
import {
  addNumberedGames,
  expectSameBox,
  gridTiles,
  gridTitles,
  holdBack,
  scrollToEnd,
  searchBox,
} from "../support/portal.js";
import { picture } from "../support/stand-ins.js";

const blockStorage = (page) =>
  page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });

test.describe("with games of our own", () => {
  test.use({ settings: { STARTER_GAMES: "0" } });

  test("the sentinel adds 12 tiles at a time, and the navbar takes its scrolled style past 10 px", async ({
    page,
    makara,
    standIns,
  }) => {
    const titles = await addNumberedGames(makara, standIns, 30);
    await page.setViewportSize({ width: 390, height: 600 });
    await page.goto("/");
    await hydrated(page);
    await expect(page.getByRole("heading", { name: "Popüler Oyunlar" })).toBeHidden();
    await expect(page.getByText("Reklam bulunamadı")).toBeVisible();
    expect(await gridTitles(page)).toEqual(titles.slice(0, 12));
    const delays = await gridTiles(page).evaluateAll((links) =>
      links.map((link) => getComputedStyle(link.parentElement).animationDelay),
    );
    expect(delays.slice(0, 4)).toEqual(["0s", "0.05s", "0.1s", "0s"]);

    await page.evaluate(() => window.scrollTo(0, 11));
    await expect(page.getByRole("banner")).toHaveCSS("background-color", "rgb(27, 22, 54)");
    await page.evaluate(() => window.scrollTo(0, 10));
    await expect(page.getByRole("banner")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");

    await scrollToEnd(page);
    await expect(gridTiles(page)).toHaveCount(24);
    await scrollToEnd(page);
    await expect(page.getByText("Tüm oyunlar gösteriliyor")).toBeVisible();
    expect(await gridTitles(page)).toEqual(titles);
  });

  for (const way of ["the back link", "Back after a reload", "Back with storage blocked"]) {
    test(`${way} returns to the same tiles and position`, async ({ page, makara, standIns }) => {
      await addNumberedGames(makara, standIns, 50);
      if (way.includes("blocked")) await blockStorage(page);
      await page.goto("/");
      await hydrated(page);
      await expect(async () => {
        await scrollToEnd(page);
        expect(await gridTiles(page).count()).toBeGreaterThanOrEqual(36);
      }).toPass({ intervals: [100] });
      await page.evaluate(() => window.scrollTo(0, 1000));
      const titles = await gridTitles(page);

      const tile = gridTiles(page).filter({ hasText: "Oyun 28" });
      await tile.hover();
      const box = await tile.locator("..").boundingBox();
      await tile.tap();
      await page.frameLocator("iframe").getByRole("button", { name: "Çevir" }).tap();
      if (way.includes("reload")) {
        await page.reload();
        await hydrated(page);
      }
      await (way.includes("link") ? page.getByRole("link", { name: "Geri" }).tap() : page.goBack());
      await expectSameBox(tile.locator(".."), box);
      // Those far from the screen are filled in a moment later.
      await expect.poll(async () => (await gridTitles(page)).slice(0, titles.length)).toEqual(titles);
    });
  }

  test("a cover is the local file, then the address, then the placeholder, and costs no 404", async ({
    page,
    makara,
    standIns,
  }) => {
    await makara.addGame(standIns.game("Şeker Çılgınlığı"));
    await makara.addGame(standIns.game("Bozuk Dosya"));
    await makara.addGame(standIns.game("Kapaksız", { coverUrl: `${standIns.url}/gone.png` }));
    const images = join(makara.folder, "uploads/images");
    mkdirSync(images);
    await picture(200, 200).toFile(join(images, "bozuk-dosya.webp"));
    await picture(200, 200).toFile(join(images, "seker-cilginligi.webp"));
    await expect
      .poll(async () => (await makara.call("GET", "/")).text)
      .toContain("/images/seker-cilginligi.webp");
    await page.route("**/images/bozuk-dosya.webp", (route) => route.fulfill({ body: "not a picture" }));
    const missing = new Set();
    page.on("response", (response) => response.status() === 404 && missing.add(response.url()));

    // The failures come before hydration, when React isn't listening yet.
    const release = await holdBack(page);
    await page.goto("/", { waitUntil: "commit" });
    await expect(page.locator("img[data-failed]")).toHaveCount(1);
    release();
    const tile = (name) => page.getByRole("link", { name });
    await expect(tile("Şeker Çılgınlığı").locator("img")).toHaveAttribute(
      "src",
      "/images/seker-cilginligi.webp",
    );
    await expect(tile("Bozuk Dosya").locator("img")).toHaveAttribute("src", `${standIns.url}/200x200.webp`);
    await expect(tile("Kapaksız").locator("img")).toBeHidden();
    await expect(tile("Kapaksız").locator("svg")).toBeVisible();
    expect([...missing]).toEqual([`${standIns.url}/gone.png`]);
  });
});

test("what is typed before hydration is searched for", async ({ page }) => {
  const release = await holdBack(page);
  await page.goto("/", { waitUntil: "commit" });
  await searchBox(page).fill("sugar");
  release();
  await expect(page.getByText("2 oyun bulundu")).toBeVisible();
  await expect(searchBox(page)).toHaveValue("sugar");
  expect(await gridTitles(page)).toEqual(["Sugar Rush", "Sugar Rush 1000"]);
});

test("a search survives scrolling and the keyboard closing, keeps its ad, and resets at a tap outside", async ({
  page,
  makara,
  standIns,
}) => {
  for (const name of ["Bir", "İki", "Üç"]) await makara.addAd(standIns.banner(name));
  await makara.addAd(standIns.square("Kitap"));
  await page.goto("/");
  await hydrated(page);
  const banner = page.locator("[rel~=sponsored] img").first();
  const name = await banner.getAttribute("alt");
  const steps = await page.evaluate(() => history.length);

  await searchBox(page).pressSequentially("s");
  await expect(page.getByText("22 oyun bulundu")).toBeVisible();
  await expect(page.getByRole("link", { name: "Reklam Kitap" })).toHaveCount(0);
  await searchBox(page).blur();
  await scrollToEnd(page);
  await expect(gridTiles(page)).toHaveCount(22);
  await expect(page).toHaveURL("/?q=s");

  await page.getByRole("heading", { name: "Popüler Oyunlar" }).tap();
  await expect(searchBox(page)).toHaveValue("");
  await expect(page.getByRole("link", { name: "Reklam Kitap" })).toHaveCount(1);
  await expect(banner).toHaveAttribute("alt", name);
  expect(await page.evaluate(() => history.length)).toBe(steps);
});

test("the loading screen is there while a game is on its way, whose data a touch has asked for", async ({
  page,
}) => {
  await page.goto("/");
  await hydrated(page);
  const held = [];
  await page.route(/\/tiles\/|\.data/, (route) => held.push(route));
  await page.getByRole("link", { name: "Wolf Gold" }).tap();
  await expect(page.getByRole("progressbar", { includeHidden: true })).toBeAttached();
  await expect.poll(() => held.length).toBe(1);
  expect(held[0].request().url()).toContain("/tiles/");
  await held[0].continue();
  await expect(page.getByRole("heading", { name: "Wolf Gold" })).toBeVisible();
  await expect(page.getByRole("progressbar", { includeHidden: true })).toHaveCount(0);
});

test("nothing moves as pictures arrive, and reduced motion has no entrance", async ({
  page,
  makara,
  standIns,
}) => {
  await makara.addAd(standIns.banner("Kahve", { imageUrl: `${standIns.url}/500x400.webp` }));
  await makara.addGame(standIns.game("Kapaklı", { coverUrl: `${standIns.url}/300x100.webp` }));
  await page.emulateMedia({ reducedMotion: "reduce" });
  const release = await holdBack(page, `${standIns.url}/*.webp`);
  await page.goto("/", { waitUntil: "domcontentloaded" });
  await hydrated(page);
  const boxes = () =>
    page
      .locator("main a")
      .evaluateAll((links) => links.slice(0, 20).map((link) => link.getBoundingClientRect().toJSON()));
  const before = await boxes();
  expect(before[0].height).toBe(120);
  await expect(gridTiles(page).first().locator("..")).toHaveCSS("animation-name", "none");

  release();
  await expect(page.getByRole("img", { name: "Kahve" })).toHaveJSProperty("naturalWidth", 500);
  expect(await boxes()).toEqual(before);
});
