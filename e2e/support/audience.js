// A visitor whose browser's clock stands still, so that a script decides how long they look at things.
import { expect, hydrated, PHONE } from "./browser.js";

/** Waits for frames that are really drawn: the stopped clock holds back requestAnimationFrame, but not this. */
const drawFrames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++)
      await new Promise((resolve) =>
        new IntersectionObserver((_, observer) => resolve(observer.disconnect())).observe(document.body),
      );
  });

export async function newVisitor(browser, name, options = {}) {
  const userAgent = PHONE.userAgent.replace("SM-A156B", name);
  const context = await browser.newContext({ ...PHONE, reducedMotion: "reduce", userAgent, ...options });
  const hasScripts = options.javaScriptEnabled !== false;
  const page = await context.newPage();
  const beacons = [];
  page.on("request", (request) => request.url().includes("/tally?") && beacons.push(request.response()));
  if (hasScripts) {
    await page.clock.install({ time: "2026-03-09T11:00:00+03:00" });
    await page.clock.pauseAt("2026-03-09T12:00:00+03:00");
  }

  const ad = (slot) => page.locator(`a[rel~=sponsored][href*="slot=${slot}&"]`).first();

  async function wait(ms) {
    await drawFrames(page);
    await page.clock.runFor(ms);
    await drawFrames(page);
  }

  const pictureOf = (slot) =>
    expect
      .poll(() =>
        ad(slot)
          .locator("img")
          .evaluate((image) => image.naturalWidth),
      )
      .toBeGreaterThan(0);

  return {
    page,
    ad,
    wait,
    pictureOf,

    async open(path, referer = undefined) {
      await page.goto(path, { referer });
      if (hasScripts) await hydrated(page);
    },

    scrollTo: (slot) =>
      ad(slot).evaluate((link) => link.scrollIntoView({ block: "center", behavior: "instant" })),

    /** Stays on an ad, a second at a time, until the page has taken it as seen. */
    async lookAt(slot) {
      await pictureOf(slot);
      const look = () => wait(1000).then(() => ad(slot).getAttribute("href"));
      await expect.poll(look).toContain("seen=1");
    },

    /** Taps an ad, and must arrive at the advertiser whether or not that is counted. */
    async tap(slot) {
      const opened = context.waitForEvent("page");
      await ad(slot).tap();
      const landing = await opened;
      await expect(landing).toHaveTitle("Reklamveren");
      await landing.close();
    },

    async leave() {
      if (hasScripts) await drawFrames(page);
      await Promise.all(beacons);
      await context.close();
    },
  };
}
