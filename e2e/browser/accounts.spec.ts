import { expect, hydrated, sendLogin, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { addAccount, controlsOf, EDITOR, visitDashboard } from "../support/panel.js";
import { codeAt, SECOND_STEP } from "../support/second-step.js";

const NOW = "2026-03-09T12:00:00+03:00";

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled, settings: { STARTER_GAMES: "0", FAKE_NOW: NOW } });
    const ready = (page) => javaScriptEnabled && hydrated(page);

    test("recovery codes outlast a reload, Escape, Back and the tab, until they are confirmed", async ({
      page,
      makara,
    }) => {
      const { button, link, field } = controlsOf(page);
      const codesOn = (page) => page.getByRole("list", { name: "Kurtarma kodları" }).getByRole("listitem");
      await visitDashboard(page, makara);
      await page.goto(SECOND_STEP);
      await ready(page);
      const secret = (await page.locator("dialog code").textContent()).replaceAll(" ", "");
      await makara.setClock(NOW);
      await field("Doğrulama Kodu").fill(codeAt(secret, NOW));
      await field("Mevcut Şifre").fill(ADMIN.password);
      await button("Aç").click();
      await expect(codesOn(page)).toHaveCount(10);
      const codes = await codesOn(page).allTextContents();

      await page.reload();
      await ready(page);
      await expect(codesOn(page)).toHaveText(codes);
      await (javaScriptEnabled ? page.keyboard.press("Escape") : link("Pencereyi kapat").click());
      await expect(page).toHaveURL("/admin/account");
      await expect(link("Kodları Göster")).toBeVisible();
      await page.goBack();
      await expect(codesOn(page)).toHaveText(codes);

      const tab = await page.context().newPage();
      await visitDashboard(tab, makara);
      await tab.getByRole("link", { name: "henüz onaylamadınız" }).click();
      await expect(codesOn(tab)).toHaveText(codes);
      await controlsOf(tab).button("Kaydettim").click();
      await expect(tab.getByText("artık gösterilmeyecek")).toBeVisible();
      await page.reload();
      await expect(button("Yeni Kodlar Al")).toBeVisible();
    });

    test("the next account at the tab gets nothing that was typed, at the login or by Back", async ({
      page,
      makara,
    }) => {
      const { button } = controlsOf(page);
      const boxes = page.locator("dialog").getByRole("textbox");
      async function typeAt(path) {
        await page.goto(path);
        await ready(page);
        for (const box of await boxes.all()) await box.fill("Öncekinin metni");
      }
      async function expectNothingTyped() {
        await ready(page);
        expect(await boxes.evaluateAll((all) => all.map(({ value }) => value))).not.toContain(
          "Öncekinin metni",
        );
      }
      await addAccount(makara);
      await visitDashboard(page, makara);
      await typeAt("/admin/dashboard/games/new");
      makara.sql("delete from sessions");
      await button("Oyunu Ekle").click();
      await sendLogin(page, EDITOR);
      await expect(page.getByRole("navigation", { name: "Bölümler", exact: true })).toBeVisible();
      await expectNothingTyped();

      // The browser itself may fill a form in again after Back.
      await typeAt("/admin/pages/new");
      await page.goto("/admin/help");
      await ready(page);
      const [name, value] = (await makara.signIn()).split("=");
      await page.context().addCookies([{ name, value, url: makara.url }]);
      await page.goBack();
      await expect(boxes.first()).toBeVisible();
      await expectNothingTyped();
    });
  });
}
