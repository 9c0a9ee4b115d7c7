import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, expect, expectAccessible, hydrated, PHONE, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { choose, controlsOf, overflowing, visitDashboard } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

for (const [name, device] of Object.entries({ phone: PHONE, laptop: DESKTOP })) {
  test.describe(`on a ${name}`, () => {
    test.use({ ...device, withAi: true });

    test("every screen passes axe, and none scrolls sideways", async ({ page, makara, standIns }) => {
      test.slow();
      const { button, link, alert } = controlsOf(page);
      const long = "Uzun".repeat(30);
      await makara.addGame(standIns.game(long, { isHidden: true }));
      await makara.addAd(standIns.banner(long, { maxImpressions: 10_000_000 }));
      await makara.addAd(standIns.square("Afiş", { startsAt: "2099-01-01T00:00:00Z" }));
      makara.sql("update ads set impressions = 9876543, clicks = 123456");
      makara.sql("update games set broken_reports = 2 where title = 'Wolf Gold'");
      async function check(landmark) {
        await expect(landmark).toBeVisible();
        await expectAccessible(page);
        expect(await overflowing(page)).toEqual([]);
      }

      await page.goto("/admin/login");
      await check(button("Giriş Yap"));
      await visitDashboard(page, makara);
      await hydrated(page);
      await page.getByRole("checkbox").first().check();
      await check(button("Gizle"));
      await button("Seçimi kaldır").click();

      for (const opener of [`Sil: ${long}`, "Sil: Afiş", "Düzenle: Afiş"]) {
        await link(opener).first().click();
        await check(page.getByRole("dialog"));
        await link("İptal").click();
      }
      await choose(page, "Eksik Açıklamaları Yaz");
      await check(page.getByRole("dialog"));
      await link("İptal").click();
      await expect(page.getByTitle("Diğer İşlemler")).toBeFocused();
      await link("Oyun Ekle").click();
      await button("Oyunu Ekle").click();
      await check(alert);
      await visitDashboard(page, makara, "/games/pick?page=40");
      await hydrated(page);
      await check(page.getByText("Sayfa 40 / "));
      await visitDashboard(page, makara, "/games/bulk-add");
      await hydrated(page);
      await check(button("Başlat"));
      standIns.ai.replies.push("refusal", "hang");
      await button("Başlat").click();
      await check(page.getByText("Chronos - Sands of Eternity eklendi"));
    });
  });
}

test.describe("on a laptop", () => {
  test.use({ ...DESKTOP, settings: { GAME_HOST: "games.example.com" } });

  test("the keyboard alone does it, and the focus comes back after each dialog", async ({ page }) => {
    const { button, link, field, toggle, region } = controlsOf(page);
    const { keyboard } = page;
    async function tabTo(control) {
      const target = await control.elementHandle();
      for (let presses = 0; presses < 80; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) return;
        await keyboard.press("Tab");
      }
      throw new Error(`Tab never reaches ${control}`);
    }
    async function press(control, key = "Enter") {
      await tabTo(control);
      await keyboard.press(key);
    }

    await page.goto("/admin");
    await hydrated(page);
    await tabTo(page.getByLabel("Kullanıcı Adı"));
    await keyboard.type(ADMIN.username);
    await keyboard.press("Tab");
    await keyboard.type(`${ADMIN.password}\n`);

    await press(link("Oyun Ekle"));
    await expect(field("Oyun Adı")).toBeFocused();
    await keyboard.press("Escape");
    await expect(link("Oyun Ekle")).toBeFocused();
    await keyboard.press("Enter");
    await expect(field("Oyun Adı")).toBeFocused();
    await press(button("Oyun Seç"));
    await expect(field("Katalogda ara")).toBeFocused();
    await keyboard.type("great rhino");
    await expect(page).toHaveURL(/search=great\+rhino/);
    await press(link("Great Rhino"));
    await expect(field("Oyun Adı")).toBeFocused();
    await keyboard.press("Enter");
    await expect(link("Oyun Ekle")).toBeFocused();

    await press(page.getByRole("checkbox", { name: "Seç: Great Rhino" }), "Space");
    await press(toggle("Gizli: Great Rhino"), "Space");
    await expect(toggle("Gizli: Great Rhino")).toBeChecked();
    await expect(toggle("Gizli: Great Rhino")).toBeFocused();
    await press(button("Favori Yap"));
    await expect(toggle("Favori: Great Rhino")).toBeChecked();

    await press(link("Reklam Ekle"));
    await expect(field("Reklam Adı")).toBeFocused();
    await keyboard.type("Kahve");
    await tabTo(field("Hedef URL"));
    await keyboard.type("https://example.com\n");
    await expect(link("Reklam Ekle")).toBeFocused();
    await press(link("Sil: Kahve"));
    await press(page.locator(":modal").getByRole("button", { name: "Sil" }));
    await expect(region("Reklamlar")).toContainText("Henüz reklam eklenmemiş");
    await expect(page.locator("main :focus")).toHaveCount(1);
  });

  test("the game dialog rewrites the host, tries the address, and shows the cover that visitors see", async ({
    page,
    makara,
    standIns,
  }) => {
    const { link, field } = controlsOf(page);
    const game = await makara.addGame(standIns.game("Şeker Çılgınlığı"));
    const preview = page.getByRole("img", { name: "Kapak önizlemesi" }).locator("img");
    await visitDashboard(page, makara, `/games/edit/${game._id}`);
    await hydrated(page);
    await expect(preview).toHaveAttribute("src", game.coverUrl);

    await field("Iframe URL").fill(
      "https://demogamesfree.pragmaticplay.net/a?b=demogamesfree.pragmaticplay.net",
    );
    await expect(field("Iframe URL")).toHaveValue(
      "https://games.example.com/a?b=demogamesfree.pragmaticplay.net",
    );
    await field("Iframe URL").fill("javascript:void(0)");
    await expect(link("Dene")).toHaveCount(0);
    await field("Iframe URL").fill(`${standIns.url}/game-unsaved`);
    const [tried] = await Promise.all([page.waitForEvent("popup"), link("Dene").click()]);
    await expect(tried).toHaveURL(`${standIns.url}/game-unsaved`);
    await tried.close();

    const images = join(makara.folder, "uploads/images");
    mkdirSync(images);
    await picture(200, 200).toFile(join(images, "seker-cilginligi.webp"));
    await expect.poll(async () => (await makara.call("GET", "/")).text).toContain("seker-cilginligi.webp");
    await page.reload();
    await hydrated(page);
    await expect(preview).toHaveAttribute("src", "/images/seker-cilginligi.webp");
    await expect(page.getByText("sunucudaki /images/seker-cilginligi.webp dosyasını görüyor")).toBeVisible();
    await field("Oyun Adı").fill("Başka Ad");
    await expect(preview).toHaveAttribute("src", game.coverUrl);
  });

  test("an ad is previewed at its real size, from an address or a chosen file", async ({
    page,
    makara,
    standIns,
  }) => {
    const { field } = controlsOf(page);
    const preview = page.getByAltText("Reklam önizlemesi");
    await visitDashboard(page, makara, "/campaigns/new");
    await hydrated(page);
    await field("Resim URL").fill(`${standIns.url}/missing.png`);
    await expect(page.getByText("Resim açılamadı")).toBeVisible();
    await field("Resim URL").fill(`${standIns.url}/686x240.webp`);
    await expect
      .poll(() => preview.boundingBox())
      .toMatchObject({ width: expect.closeTo(343, 0), height: expect.closeTo(120, 0) });

    await field("Türü").selectOption("square");
    const buffer = await picture(500, 280).png().toBuffer();
    await field("Resim Yükle").setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
    await expect(preview).toHaveJSProperty("naturalWidth", 500);
    expect(await preview.boundingBox()).toMatchObject({
      width: expect.closeTo(344, 0),
      height: expect.closeTo(193, 0),
    });
  });
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("'Önizle' shows what was typed and saves nothing, while the dashboard is inert", async ({
    page,
    makara,
    standIns,
  }) => {
    const { button, link, field } = controlsOf(page);
    await visitDashboard(page, makara, "/games/new");
    await field("Oyun Adı").fill("Deneme");
    await field("Kapak Resmi URL").fill(`${standIns.url}/200x200.webp`);
    await field("Iframe URL").fill(`${standIns.url}/game`);
    await button("Önizle").click();
    await expect(link("Dene")).toHaveAttribute("href", `${standIns.url}/game`);
    await expect(page.locator("dialog img")).toHaveJSProperty("naturalWidth", 200);
    await expect(page.locator("[inert]")).toContainText("Toplam 24 oyun");
  });
});
