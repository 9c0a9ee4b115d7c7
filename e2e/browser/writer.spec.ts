import { expect, expectAccessible, hydrated, sendLogin, test } from "../support/browser.js";
import { addAccount, controlsOf, openDashboard, overflowing, WRITER } from "../support/panel.js";

for (const [javaScriptEnabled, width] of [
  [true, 390],
  [false, 320],
] as const) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({
      javaScriptEnabled,
      viewport: { width, height: 664 },
      settings: { STARTER_GAMES: "0", FAKE_NOW: "2027-04-10T09:00:00+03:00" },
    });

    test("a writer sees no ad, puts a line off and brings it back", async ({ page, makara }) => {
      const { button } = controlsOf(page);
      await addAccount(makara, WRITER, "writer");
      await makara.addAd({ name: "Kahve" });
      await makara.addGame({ title: "Şeker" });
      makara.sql("update games set broken_reports = 3");
      await page.goto("/admin/login");
      await sendLogin(page, WRITER);
      await expect(page.getByText("Toplam Oyun", { exact: true })).toBeVisible();
      if (javaScriptEnabled) await hydrated(page);
      await expect(page.locator("body")).not.toContainText(/Kahve|Reklam|Kampanya|Rapor|Tıklama/, {
        useInnerText: true,
      });

      const line = '"Şeker" oyununun açılmadığı 3 kez bildirildi.';
      await button(`Bir hafta ertele: ${line}`).click();
      await page.getByText("Ertelenen Uyarılar (1)").click();
      await expect(page.getByText("Deniz erteledi")).toBeVisible();
      expect((await (await openDashboard(makara)).get()).words).toContain("Deniz erteledi");
      expect(await overflowing(page)).toEqual([]);
      if (javaScriptEnabled) await expectAccessible(page);

      await button(`Geri Getir: ${line}`).click();
      await expect(button(`Bir hafta ertele: ${line}`)).toBeVisible();
      await expect(page.getByText("Ertelenen Uyarılar")).toHaveCount(0);

      await page.goto("/admin/campaigns");
      await page.getByRole("link", { name: "Ana Sayfaya Dön" }).click();
      await expect(page).toHaveURL("/admin/dashboard");
    });
  });
}
