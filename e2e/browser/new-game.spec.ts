import { providerAddressesOf } from "../../app/features/catalogue/hosts";
import { expect, hydrated, test } from "../support/browser.js";
import { controlsOf, visitDashboard } from "../support/panel.js";

for (const javaScriptEnabled of [true, false])
  test.describe(`${javaScriptEnabled ? "with" : "without"} scripts`, () => {
    test.use({ javaScriptEnabled, settings: { STARTER_GAMES: "0" }, viewport: { width: 320, height: 568 } });

    test("a game that the picker lacks is added by its code, and nothing of an earlier pick stays", async ({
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

      await search("Nar Bahçesi");
      await expect(page.getByText("Arama kriterlerine uygun oyun bulunamadı.")).toBeVisible();
      await expect(page.getByText("gameSymbol=")).toBeVisible();
      await link("Koduyla Ekle").click();
      await expect(field("Oyun Adı")).toHaveValue("Nar Bahçesi");
      await expect(field("Iframe URL")).toHaveValue("");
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
        categories: [],
      });
    });
  });
