import { expect } from "@playwright/test";

export const searchBox = (page) => page.getByPlaceholder("Oyun ara...");

export const gridTiles = (page) =>
  page.getByRole("region", { name: "Oyunlar", exact: true }).locator('a[href^="/game/"]');

export const gridTitles = (page) => gridTiles(page).allTextContents();

/** Returns their titles as the grid lists them, newest first. */
export async function addNumberedGames(makara, standIns, count) {
  const titles = Array.from({ length: count }, (_, index) => `Oyun ${index + 1}`);
  for (const title of titles) await makara.addGame(standIns.game(title));
  return titles.toReversed();
}

/** Holds requests back (the scripts, unless told), as a slow connection does. Returns the function that lets them through. */
export async function holdBack(page, pattern = "**/assets/*.js") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

/** The ways in which a request fails, as handlers for `page.route`. */
export const BAD_LINES = {
  cut: (route) => route.abort(),
  stalled: () => {},
  "a proxy's error page": (route) =>
    route.fulfill({ status: 502, contentType: "text/html", body: "<h1>502</h1>" }),
  "a hotspot's login page": (route) => route.fulfill({ contentType: "text/html", body: "<h1>Giriş</h1>" }),
};

/** To within a pixel, since a page scrolls by whole ones. */
export const expectSameBox = (element, box) =>
  expect.poll(() => element.boundingBox()).toEqual({ ...box, y: expect.closeTo(box.y, -0.3) });

export const scrollToEnd = (page) => page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));

/** Resolves when the page has seen that it is on screen, which is when its timers start. */
export const open = (page, path, options) =>
  Promise.all([page.waitForRequest(/tally\?visit/), page.goto(path, options)]);

/** Time then moves only when the test says so. */
export async function stopTime(page) {
  await page.clock.install({ time: 1_800_000_000_000 });
  await page.clock.pauseAt(1_800_000_100_000);
}

/** As a browser's translator does, now and whenever text appears: each text node is swapped for a font element. */
export const translate = (page) =>
  page.evaluate(() => {
    function swap() {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const text of texts)
        if (text.data.trim() && !text.parentElement.closest("font, script, textarea, option"))
          text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data }));
    }
    swap();
    new MutationObserver(swap).observe(document.body, { childList: true, subtree: true });
  });
