// Times going back from a game, and a keystroke in the search box, with the whole grid loaded and the CPU slowed four times.
import { chromium } from "@playwright/test";
import { LAUNCH_OPTIONS, PHONE } from "../e2e/support/devices.js";
import { median } from "./load.js";

const ROUNDS = 5;
const TILES = "#oyunlar a[data-game]";

/** In the page: from `history.back()` until the frame after the tiles are there has been painted. */
const timeBack = (tiles) =>
  new Promise((resolve) => {
    const start = performance.now();
    const check = () =>
      document.querySelector(tiles)
        ? setTimeout(() => resolve(performance.now() - start))
        : requestAnimationFrame(check);
    history.back();
    requestAnimationFrame(check);
  });

/** In the page: from the next key's going down until the frame that shows it has been painted. */
function timeNextKey() {
  window.keyTime = new Promise((resolve) =>
    addEventListener(
      "keydown",
      ({ timeStamp }) =>
        addEventListener(
          "input",
          () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))),
          { once: true },
        ),
      { once: true },
    ),
  );
}

export async function measureSlowCpu(site) {
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const page = await browser.newPage(PHONE);
  await page.addInitScript(() => localStorage.setItem("homeSplashShownAt", Date.now()));
  const processor = await page.context().newCDPSession(page);
  await page.goto(site.url);
  while ((await page.getByText("Tüm oyunlar gösteriliyor").count()) === 0) {
    await page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));
    await page.waitForTimeout(200);
  }
  const tiles = await page.locator(TILES).count();
  await processor.send("Emulation.setCPUThrottlingRate", { rate: 4 });

  const [backs, keys] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await page.locator(TILES).last().tap();
    await page.locator("iframe").waitFor();
    await page.waitForTimeout(1000);
    backs.push(await page.evaluate(timeBack, TILES));
  }
  // No answer comes, so each key finds the grid as Back left it.
  await page.route("**/tiles?*", () => {});
  await page.getByRole("searchbox").tap();
  for (const key of "sweet") {
    await page.waitForTimeout(500);
    await page.evaluate(timeNextKey);
    await page.keyboard.press(key);
    keys.push(await page.evaluate(() => window.keyTime));
  }
  await browser.close();
  const row = (times) => ({
    tiles,
    "median ms": Math.round(median(times)),
    "slowest ms": Math.round(Math.max(...times)),
  });
  return { Back: row(backs), keystroke: row(keys) };
}
