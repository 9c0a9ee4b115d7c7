import { providerAddressesOf } from "../../app/features/catalogue/hosts";
import { expect, hydrated, test } from "../support/browser.js";
import { controlsOf, visitDashboard } from "../support/panel.js";

for (const javaScriptEnabled of [true, false])
  test.describe(`${javaScriptEnabled ? "with" : "without"} scripts`, () => {
    test.use({ javaScriptEnabled, settings: { STARTER_GAMES: "0" }, viewport: { width: 320, height: 568 } });

    test("a game that the picker lacks is added by its code, and a second pick sets the first game's texts aside", async ({
      page,
      makara,
    }) => {
      const { button, link, field } = controlsOf(page);
      async function search(words) {
        await button("Oyun Seç").click();
        await page.getByLabel("Katalogda ara").fill(words);
        await page.getByLabel("Katalogda ara").press("Enter");
        await expect(page).toHaveURL(/search=/);
      }
      await visitDashboard(page, makara, "/games/new");
      if (javaScriptEnabled) await hydrated(page);
      await field("Açıklama").fill("Bu haftanın oyunu.");
      await search("Fruit Party 2");
      await link("Fruit Party 2").click();
      await expect(field("Oyun Adı")).toHaveValue("Fruit Party 2");

      await page.getByText("Kategoriler ve Takma Adlar").click();
      for (const box of await page
        .locator("[name=categories]:checked")
        .all()
        .then((all) => all.reverse()))
        await box.uncheck();
      await field("Mitoloji").check();
      await page.getByText("Oyun Bilgileri").click();
      await field("Volatilite").selectOption("high");

      await search("Nar Bahçesi");
      await expect(page.getByText("Arama kriterlerine uygun oyun bulunamadı.")).toBeVisible();
      await expect(page.getByText("gameSymbol=")).toBeVisible();
      await link("Koduyla Ekle").click();
      await expect(field("Oyun Adı")).toHaveValue("Nar Bahçesi");
      await expect(field("Iframe URL")).toHaveValue("");
      await expect(field("Açıklama")).toHaveValue("");
      await expect(
        page.getByText("şunlar formdan çıkarıldı: Açıklama, Kategoriler, Volatilite."),
      ).toBeVisible();
      await button("Geri Getir").click();
      await expect(button("Geri Getir")).toHaveCount(0);
      await field("Iframe URL").fill("Vs20nar");
      const addresses = providerAddressesOf("vs20nar");
      if (javaScriptEnabled) await expect(link("Dene")).toHaveAttribute("href", addresses.iframeUrl);
      await button("Oyunu Ekle").click();
      await expect(page.getByText("Oyun eklendi")).toBeVisible();
      expect((await makara.call("GET", "/api/games/nar-bahcesi")).body.data).toMatchObject({
        ...addresses,
        description: "Bu haftanın oyunu.",
        provider: "Pragmatic Play",
        rtp: null,
        volatility: "high",
        categories: ["mitoloji"],
      });

      // A stored game keeps its texts when it is picked again, and only then.
      await makara.admin("PUT", "/api/games/nar-bahcesi", providerAddressesOf("vs20olympgate"));
      await visitDashboard(page, makara, "/games/edit/nar-bahcesi");
      for (const [title, description] of [
        ["Gates of Olympus", "Bu haftanın oyunu."],
        ["Wolf Gold", ""],
      ]) {
        await search(title);
        await link(new RegExp(`^${title}( Eklendi)?$`)).click();
        await expect(field("Oyun Adı")).toHaveValue(title);
        await expect(field("Açıklama")).toHaveValue(description);
      }
      await expect(field("Volatilite")).toHaveValue("");
    });
  });
