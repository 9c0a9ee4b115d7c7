import { chromium } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, hydrated, PHONE, test } from "../support/browser.js";
import { LAUNCH_OPTIONS } from "../support/devices.js";
import { openDashboard } from "../support/panel.js";
import {
  addNumberedGames,
  BAD_LINES,
  expectSameBox,
  gridTiles,
  holdBack,
  open,
  scrollToEnd,
  searchBox,
  stopTime,
} from "../support/portal.js";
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
  await expect(controls).toHaveText(["Sorun mu var?", "Paylaş", "Tam Ekran"]);
  await game.getByText("Paylaş").tap();
  await expect(game.getByText("Bağlantı kopyalandı")).toBeInViewport();
  await game.getByText("Sorun mu var?").tap();
  await expect(controls).toContainText(["Tekrar Dene", "Yeni Sekmede Aç", "Oyun Açılmıyor"]);
  for (const control of await controls.all()) await expect(control).toBeInViewport({ ratio: 1 });
  await game.getByText("Tekrar Dene").tap();
  await expect(controls).toHaveCount(3);
});

test("on a turned phone, a message lies at the game's lower edge", async ({ page }) => {
  await open(page, "/game/wolf-gold");
  await page.getByText("Sorun mu var?").tap();
  await page.getByText("Oyun Açılmıyor").tap();
  await page.setViewportSize(TURNED);
  const { y, height } = await page.getByText("Teşekkürler").boundingBox();
  expect(y + height).toBeCloseTo(TURNED.height, 0);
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

test("a finger on a tile asks for the connection to the game's host, from a sandboxed frame", async ({
  page,
  makara,
  standIns,
}) => {
  await makara.addGame(standIns.game("Uzak"));
  await open(page, "/");
  const roots = await page.evaluateHandle(() => {
    const roots = [];
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
      roots.push(attachShadow.call(this, options));
      return roots.at(-1);
    };
    return roots;
  });
  await gridTiles(page).first().dispatchEvent("pointerdown");
  const hints = () =>
    roots.evaluate((roots) =>
      roots.map(({ firstChild: frame }) => [frame.getAttribute("sandbox"), frame.srcdoc, frame.isConnected]),
    );
  await expect.poll(hints).toEqual([["", `<link rel="preconnect" href="${standIns.url}">`, false]]);
});

test("the game's frame uses the connection that the finger opened", async ({ makara, standIns }) => {
  test.skip(!/chrom(e|ium)$/.test(LAUNCH_OPTIONS.executablePath), "The headless shell never preconnects.");
  // Another site than the portal's, on the same stand-in.
  const iframeUrl = `${standIns.url.replace("127.0.0.1", "games.test")}/game`;
  await makara.addGame({ title: "Uzak", iframeUrl });
  // Chromium doesn't preconnect in a private window, which is what other tests get. Debian's also blocks third-party cookies.
  const profile = join(makara.folder, "profile");
  mkdirSync(join(profile, "Default"), { recursive: true });
  writeFileSync(join(profile, "Default/Preferences"), '{"profile":{"cookie_controls_mode":0}}');
  const context = await chromium.launchPersistentContext(profile, {
    ...LAUNCH_OPTIONS,
    args: LAUNCH_OPTIONS.args.map((flag) => flag.replace("MAP *", "MAP games.test 127.0.0.1, MAP *")),
  });
  try {
    const page = await context.newPage();
    await open(page, makara.url);
    await gridTiles(page).first().dispatchEvent("pointerdown");
    await expect.poll(() => standIns.connections.length).toBe(1);
    await gridTiles(page).first().dispatchEvent("click");
    await expect(page.frameLocator("iframe").getByRole("button")).toBeVisible();
    expect(standIns.connections[0].bytesRead).toBeGreaterThan(0);
  } finally {
    await context.close();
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
    await expect(page.getByRole("button", { name: "Tam Ekran", exact: true })).toBeAttached();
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

for (const [name, viewport] of [
  ["a phone", PHONE.viewport],
  ["a wide window", { width: 900, height: 664 }],
])
  test(`after Back in ${name}, a long grid keeps its height and draws only the tiles that the visitor comes near`, async ({
    page,
    makara,
    standIns,
  }) => {
    await addNumberedGames(makara, standIns, 142);
    await makara.addAd(standIns.square("Kahve"));
    await saveSettings(makara, { homeSplash: [], wideWindows: "column" });
    await page.setViewportSize(viewport);
    await open(page, "/");
    await expect
      .poll(() => scrollToEnd(page).then(() => gridTiles(page).count()), {
        intervals: [100],
        timeout: 40_000,
      })
      .toBe(160);
    const grid = page.locator("#oyunlar > ul");
    const { height } = await grid.boundingBox();
    const tile = gridTiles(page).filter({ hasText: /^Oyun 1$/ });
    await playAndReturn(page, tile);
    const emptyInSight = () =>
      grid
        .locator("> li:empty")
        .evaluateAll((boxes) =>
          boxes
            .map((box) => box.getBoundingClientRect())
            .filter(({ top, bottom }) => bottom > 0 && top < innerHeight),
        );
    await expect.poll(emptyInSight).toEqual([]);
    expect(await gridTiles(page).count()).toBeLessThan(120);
    expect(Math.abs((await grid.boundingBox()).height - height)).toBeLessThan(2);
    // A phone's spacers become a wide window's boxes, and back.
    for (const size of [TURNED, PHONE.viewport, viewport]) {
      await page.setViewportSize(size);
      await expect(tile).toBeInViewport();
      await expect.poll(emptyInSight).toEqual([]);
    }
    for (const top of [0, 3000]) {
      await page.evaluate((top) => scrollTo(0, top), top);
      await expect.poll(emptyInSight).toEqual([]);
    }
  });

test.describe("Back doesn't wait for the server", () => {
  const HOME_DATA = /_root\.data|\/_\.data/;
  const ads = (page) => page.locator("main a[rel~=sponsored]");

  test.beforeEach(async ({ page, makara, standIns }) => {
    await makara.addAd(standIns.banner("Eski"));
    await page.emulateMedia({ reducedMotion: "reduce" });
    await stopTime(page);
    await open(page, "/");
  });

  test("the new ads come afterwards, and don't move the visitor", async ({ page, makara, standIns }) => {
    await scrollToEnd(page);
    await expect.poll(() => page.clock.runFor(500).then(() => gridTiles(page).count())).toBe(18);
    await scrollToEnd(page);
    const tile = page.locator("[data-index='17']");
    const box = await tile.boundingBox();
    await Promise.all([page.waitForResponse(/tally\?game/), tile.tap()]);
    await makara.addAd(standIns.square("Yeni"));
    // As in Safari.
    await page.addStyleTag({ content: "body { overflow-anchor: none }" });
    const release = await holdBack(page, HOME_DATA);
    await page.goBack();
    await expectSameBox(tile, box);
    await expect(ads(page)).toHaveCount(0);
    release();
    await expect(ads(page)).toHaveCount(2);
    await expectSameBox(tile, box);
  });

  for (const [line, impressions] of [
    ["good", 2],
    ["cut", 1],
    ["stalled", 1],
  ])
    test(`on a ${line} line, the banner has had ${impressions} impressions`, async ({ page }) => {
      let counts = 0;
      page.on("request", (request) => /tally\?ad=\w+&slot=home$/.test(request.url()) && counts++);
      const countsLater = () => page.clock.runFor(500).then(() => counts);
      await expect.poll(countsLater).toBe(1);
      if (line !== "good") await page.route(HOME_DATA, BAD_LINES[line]);
      await playAndReturn(page, page.locator("[data-favorites] a").first());
      if (line === "stalled") await page.clock.runFor(1000);
      await expect(ads(page)).toBeInViewport();
      await expect
        .poll(() => page.clock.runFor(500).then(() => ads(page).getAttribute("href")))
        .toContain("seen=1");
      await page.clock.runFor(2000);
      await expect.poll(countsLater).toBe(impressions);
    });
});
