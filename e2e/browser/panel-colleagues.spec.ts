import { DESKTOP, expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import {
  choose,
  controlsOf,
  EDITOR,
  menuEntry,
  overflowing,
  PROOF,
  visitDashboard,
} from "../support/panel.js";

test.use({ viewport: { width: 320, height: 568 } });

test("an owner on a phone and an editor on a laptop share the panel", async ({
  page,
  browser,
  makara,
  standIns,
}) => {
  test.slow();
  const laptop = await browser.newPage(DESKTOP);
  const [owner, editor] = [controlsOf(page), controlsOf(laptop)];
  async function checkLook(landmark) {
    await expect(landmark).toBeVisible();
    await expectAccessible(page);
    expect(await overflowing(page)).toEqual([]);
  }
  await makara.addAd(standIns.banner("Kahve"));
  const storedAds = async () => (await makara.admin("GET", "/api/ads")).body.data;
  await visitDashboard(page, makara);
  await hydrated(page);

  await test.step("the owner adds her", async () => {
    await choose(page, "Ayarlar");
    await owner.link("Hesaplar").click();
    await owner.link("Hesap Ekle").click();
    await owner.field("Kullanıcı Adı").fill(EDITOR.username);
    await owner.field("Şifre").fill(EDITOR.password);
    await owner.field("Mevcut Şifre").fill(PROOF.currentPassword);
    await owner.button("Hesabı Ekle").click();
    await checkLook(owner.link("Sil: Ayşe"));
    await signIn(laptop, EDITOR);
    await expect(await menuEntry(laptop, "Hesabım")).toBeVisible();
    await expect(editor.link("Ayarlar")).toHaveCount(0);
  });

  await test.step("both edit one ad", async () => {
    await owner.link("Dashboard").click();
    await owner.link("Düzenle: Kahve").click();
    await owner.field("Reklam Adı").fill("Sade Kahve");
    await page.getByText("Tarihler, Ağırlık ve Sınır").click();
    await owner.field("Ağırlık").fill("5");
    await editor.link("Düzenle: Kahve").click();
    await editor.field("Reklam Adı").fill("Sütlü Kahve");
    await editor.toggle("Reklamı aktif olarak göster").uncheck();
    await editor.button("Reklamı Güncelle").click();
    await expect(laptop.getByText("Reklam güncellendi")).toBeVisible();

    await owner.button("Reklamı Güncelle").click();
    await checkLook(page.getByRole("radio", { name: "Şu An Kayıtlı Olan Sütlü Kahve" }));
    await page.getByRole("radio", { name: "Sizin Yazdığınız Sade Kahve" }).check();
    // Another refusal doesn't ask again.
    await owner.field("Ağırlık").fill("500");
    await owner.button("Reklamı Güncelle").click();
    await expect(owner.field("Ağırlık")).toHaveAttribute("aria-invalid");
    await owner.field("Ağırlık").fill("5");
    await owner.button("Reklamı Güncelle").click();
    await expect(page.getByText("Reklam güncellendi")).toBeVisible();
    expect(await storedAds()).toMatchObject([{ name: "Sade Kahve", weight: 5, isActive: false }]);
  });

  await test.step("she deletes, and each of them takes one deletion back", async () => {
    await editor.link("Sil: Sugar Rush").click();
    await editor.dialog("Oyunu Sil").getByRole("button", { name: "Sil" }).click();
    await editor.button("Geri Al").click();
    await expect(editor.link("Sil: Sugar Rush")).toBeVisible();
    await editor.link("Sil: Sade Kahve").click();
    await editor.dialog("Reklamı Sil").getByRole("button", { name: "Sil" }).click();
    await choose(laptop, "Çöp Kutusu");
    await expect(editor.button("Geri Al: Sade Kahve")).toBeVisible();
    await expect(editor.link("Çöp Kutusunu Boşalt")).toHaveCount(0);

    await choose(page, "Çöp Kutusu");
    await checkLook(owner.link("Çöp Kutusunu Boşalt"));
    await owner.button("Geri Al: Sade Kahve").click();
    await expect(page.getByText("Çöp kutusu boş")).toBeVisible();
    expect(await storedAds()).toHaveLength(1);
  });

  await test.step("he reads what she did, and removes her", async () => {
    await choose(page, "Geçmiş");
    await page.getByLabel("Kişi").selectOption("Ayşe");
    await checkLook(page.getByText("Toplam 5 kayıt"));
    await expect(page.getByRole("definition")).toHaveText(["Kahve → Sütlü Kahve", "Evet → Hayır", /Chrome/]);

    await choose(page, "Ayarlar");
    await owner.link("Hesaplar").click();
    await owner.link("Sil: Ayşe").click();
    await owner.field("Mevcut Şifre").fill(PROOF.currentPassword);
    await owner.button("Sil").click();
    await expect(page.getByText("Hesap silindi")).toBeVisible();
    await choose(laptop, "Geçmiş");
    await expect(laptop.getByText("Oturumunuz sona erdi")).toBeVisible();
  });
  await laptop.close();
});
