import { expect, hydrated, test } from "../support/browser.js";
import { holdBack, open, stopTime } from "../support/portal.js";

const GAME = "/games/wolf-gold";
const shownAd = (page) => page.getByRole("dialog", { name: "Reklam" }).getByRole("img");
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.splashesToday ?? "null"));

/** A campaign that has bought both splashes whole. */
async function addCampaign(makara, standIns, names, terms) {
  const { body } = await makara.admin("POST", "/api/campaigns", {
    name: names[0],
    advertiser: names[0],
    startsAt: new Date(Date.now() - 3_600_000).toISOString(),
    endsAt: new Date(Date.now() + 86_400_000).toISOString(),
    slots: ["homeSplash", "gameSplash"],
    sharePercent: 100,
    ...terms,
  });
  expect(body.error).toBeUndefined();
  for (const name of names)
    await makara.addAd(standIns.square(name, { isSplash: true, campaignId: body.data._id }));
  return body.data._id;
}

/** Comes to a game from outside, and returns the name of the splash that loads, if one opens. */
async function arrive(page) {
  await page.goto("about:blank");
  await open(page, GAME);
  if ((await page.locator("dialog[open]").count()) === 0) return undefined;
  await expect(shownAd(page)).toHaveAttribute("data-loaded");
  return shownAd(page).getAttribute("alt");
}

test.beforeEach(({ page }) => stopTime(page));

test("the limit holds across both splashes, a campaign's ads and tabs, until Istanbul's midnight", async ({
  page,
  context,
  makara,
  standIns,
}) => {
  const id = await addCampaign(makara, standIns, ["Kahve 1", "Kahve 2"], { maxDailySplashes: 2 });
  await makara.addAd(standIns.square("Kitap", { isSplash: true }));
  await open(page, "/");
  await page.clock.runFor(10_000);
  await expect(shownAd(page)).toHaveAttribute("alt", /Kahve/);
  await expect.poll(() => stored(page)).toEqual({ day: "15.01.2027", shown: [id] });
  expect(await arrive(await context.newPage())).toMatch(/Kahve/);
  expect(await arrive(page)).toBe("Kitap");

  await page.clock.setSystemTime("2027-01-15T23:59:00+03:00");
  await open(page, "/");
  await page.clock.runFor(10_000);
  await expect(shownAd(page)).toHaveAttribute("alt", "Kitap");
  await page.clock.setSystemTime("2027-01-16T00:00:00+03:00");
  expect(await arrive(page)).toMatch(/Kahve/);
  expect(await stored(page)).toEqual({ day: "16.01.2027", shown: [id] });
  expect(await context.cookies()).toEqual([]);
});

test("it holds before the scripts have come, and the slot then counts as empty, against the share", async ({
  page,
  makara,
  standIns,
}) => {
  await addCampaign(makara, standIns, ["Kahve"], { maxDailySplashes: 1 });
  const release = await holdBack(page);
  await page.goto(GAME, { waitUntil: "commit" });
  await expect(shownAd(page)).toHaveAttribute("data-loaded");
  await page.goto("about:blank");
  await page.goto(GAME, { waitUntil: "commit" });
  await expect(page.locator("dialog")).toHaveAttribute("data-due");
  await expect(page.locator("dialog")).not.toHaveAttribute("data-opened-at");
  release();
  await page.clock.resume();
  await expect
    .poll(() => makara.sql("select share_inventory, share_impressions from campaigns"))
    .toEqual([{ share_inventory: 1, share_impressions: 0 }]);
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("a visitor at one campaign's limit gets another limited one, whatever the storage held", async ({
  page,
  makara,
  standIns,
}) => {
  await addCampaign(makara, standIns, ["Kahve"], { maxDailySplashes: 1 });
  await addCampaign(makara, standIns, ["Çay"], { maxDailySplashes: 1, sharePercent: null });
  for (const nonsense of ["{", '{"day":"15.01.2027","shown":7}']) {
    await open(page, "/");
    await page.evaluate((text) => (localStorage.splashesToday = text), nonsense);
    expect([await arrive(page), await arrive(page), await arrive(page)]).toEqual(["Kahve", "Çay", undefined]);
  }
});

test("blocked storage breaks nothing", async ({ page, makara, standIns }) => {
  await addCampaign(makara, standIns, ["Kahve"], { maxDailySplashes: 1 });
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new Error("blocked");
      },
    }),
  );
  expect(await arrive(page)).toBe("Kahve");
  await expect(page.getByRole("timer")).toHaveText("5");
});

for (const [fault, answer] of Object.entries({ fails: (route) => route.abort(), hangs: () => {} }))
  for (const where of ["at home", "on a game", "on a game before its scripts"])
    test(`a picture that ${fault} ${where} is reported once, and uses up no limit`, async ({
      page,
      makara,
      standIns,
    }) => {
      await addCampaign(makara, standIns, ["Kahve"], { maxDailySplashes: 1 });
      const reports = [];
      page.on("request", (request) => request.url().includes("failed") && reports.push(request.url()));
      const asked = new Promise((resolve) => page.route("**/750x420.webp", resolve));
      if (where === "at home") {
        await open(page, "/");
        await page.clock.runFor(10_000);
        await answer(await asked);
        await page.clock.runFor(10_000);
      } else {
        const release = await holdBack(page);
        // The scripts would otherwise wait for the picture.
        await page.addInitScript(() => (Image.prototype.decode = async () => {}));
        await page.goto(GAME, { waitUntil: "commit" });
        await expect(page.locator("dialog[open]")).toHaveCount(1);
        if (where === "on a game") {
          release();
          await hydrated(page);
        }
        await answer(await asked);
        await page.clock.runFor(2000);
        await expect(page.locator("dialog[open]")).toHaveCount(0);
        release();
        await page.clock.resume();
        await hydrated(page);
      }
      await expect.poll(() => reports).toEqual([expect.stringMatching(/ad=\w+&slot=\w+Splash&failed/)]);
      await expect(page.locator("dialog")).toHaveCount(0);
      expect(await stored(page)).toBeNull();
    });
