import { expect, expectAccessible, hydrated, test } from "../support/browser.js";
import { controlsOf, overflowing, visitDashboard } from "../support/panel.js";
import { startOldSite } from "../wordpress/old-site.js";

test.use({ viewport: { width: 320, height: 568 } });

test("an operator moves in on a phone, and a visitor follows an old link from post to post", async ({
  page,
  makara,
}) => {
  const old = await startOldSite();
  const { button } = controlsOf(page);
  await visitDashboard(page, makara, "/games/import");
  await hydrated(page);
  await page
    .getByLabel("Dosya")
    .setInputFiles({ name: "site.xml", mimeType: "text/xml", buffer: Buffer.from(old.xml) });
  await button("Önizle").tap();
  await expect(page.getByText("okundu")).toBeInViewport();
  const field = page.getByLabel("oyun_iframe (1 kayıt)");
  await field.uncheck();
  await button("İçe Aktar").tap();
  await expect(page.getByText("önizleme yenilendi")).toBeVisible();
  await expect(page.getByText("4 oyun eklenecek")).toBeVisible();
  await field.check();
  await button("Önizlemeyi Yenile").tap();
  await expect(page.getByText("5 oyun eklenecek")).toBeVisible();
  await page.getByLabel("Ne olsun: Taslak Kaptan").selectOption("Atla");
  await expectAccessible(page);
  expect(await overflowing(page)).toEqual([]);
  await button("Atlanan 2").tap();
  await expect(button("Atlanan 3")).toHaveAttribute("aria-pressed", "true");
  await button("İçe Aktar").tap();
  await expect(page.getByText("4 oyun eklendi")).toBeVisible();
  await expect(page.getByRole("log")).toContainText("Eski siteyi artık kapatabilirsiniz", {
    timeout: 45_000,
  });
  old.stop();

  await page.goto("/sweet-bonanza-demo-oyna/");
  await page.getByRole("link", { name: "RTP yazısına" }).click();
  await expect(page).toHaveURL("/yazi/rtp-nedir");
  await page.getByAltText("Tablo").scrollIntoViewIfNeeded();
  await expect(page.getByAltText("Tablo")).toHaveJSProperty("naturalWidth", 900);
});
