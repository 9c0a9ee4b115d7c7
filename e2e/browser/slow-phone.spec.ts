// What happens while scripts or pages are still on their way, and on a browser that is a few years old.
import { expect, hydrated, test } from "../support/browser.js";
import { controlsOf, visitDashboard } from "../support/panel.js";
import { holdBack } from "../support/portal.js";

test("a filter chosen, a description typed and a dialog scrolled before hydration are kept", async ({
  page,
  makara,
}) => {
  const game = await makara.addGame({ title: "Erken", description: "Eski" });
  await makara.addAd({});
  await visitDashboard(page, makara);

  let release = await holdBack(page);
  await page.reload({ waitUntil: "commit" });
  await page.getByRole("combobox").selectOption("square");
  release();
  await expect(page.getByText("Seçilen filtreye uygun reklam bulunamadı")).toBeVisible();

  release = await holdBack(page);
  await page.goto(`/admin/dashboard/games/edit/${game._id}`, { waitUntil: "commit" });
  const description = controlsOf(page).field("Açıklama");
  await description.fill("Yeni metin");
  const dialog = page.getByRole("dialog");
  await dialog.evaluate((dialog) => (dialog.scrollTop = 300));
  release();
  await expect(page.getByText("10 karakter")).toBeVisible();
  await expect(description).toHaveValue("Yeni metin");
  await expect(page.locator("dialog:modal")).toHaveJSProperty("scrollTop", 300);
});

test("the panel works without the URL methods that Safari 16 lacks", async ({ page, makara }) => {
  await page.addInitScript(() => {
    delete URL.canParse;
    delete URL.parse;
    delete URLSearchParams.prototype.size;
  });
  await visitDashboard(page, makara, "?q=wolf");
  await hydrated(page);
  await page.getByRole("link", { name: /düzenle/i }).tap();
  await expect(controlsOf(page).link("Dene")).toBeVisible();
  await expect(page).toHaveURL(/edit\/wolf-gold\?q=wolf$/);
});

test.describe("a banner", () => {
  const impressions = (makara) => makara.sql("select total(impressions) as n from ad_days")[0].n;

  test.beforeEach(async ({ page, makara, standIns }) => {
    await makara.addAd(standIns.banner("Kahve"));
    await page.clock.install({ time: 1_800_000_000_000 });
    await page.clock.pauseAt(1_800_000_100_000);
    await Promise.all([page.waitForResponse(/tally\?visit/), page.goto("/")]);
    await expect(page.locator("[rel~=sponsored] .needs-script")).toHaveCount(0);
  });

  test("under the loading screen isn't counted", async ({ page, makara }) => {
    const release = await holdBack(page, /\/tiles\/|\.data/);
    await page.getByRole("link", { name: "Wolf Gold" }).tap();
    await expect(page.getByRole("progressbar", { includeHidden: true })).toBeAttached();
    await page.clock.runFor(2000);
    const played = page.waitForResponse(/tally\?game/);
    release();
    await played;
    expect(impressions(makara)).toBe(0);
  });

  test("opened from its menu is one impression and one click", async ({ page, makara }) => {
    const link = page.getByRole("link", { name: "Reklam Kahve" });
    await Promise.all([page.waitForResponse(/tally\?ad/), link.dispatchEvent("contextmenu")]);
    await page.request.get(await link.getAttribute("href"));
    await page.clock.runFor(2000);
    expect(makara.sql("select impressions, clicks from ad_days")).toEqual([{ impressions: 1, clicks: 1 }]);
  });
});
