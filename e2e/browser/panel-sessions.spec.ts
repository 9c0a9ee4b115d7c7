import { randomBytes } from "node:crypto";
import { expect, hydrated, sendLogin, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import {
  addAccount,
  choose,
  controlsOf,
  EDITOR,
  menuEntry,
  PROOF,
  visitDashboard,
} from "../support/panel.js";
import { holdBack } from "../support/portal.js";
import { pngFile } from "../support/stand-ins.js";

test("a session that ends at each kind of form loses nothing", async ({ page, makara, standIns }) => {
  test.slow();
  const { button, link, field, toggle, dialog } = controlsOf(page);
  const ad = await makara.addAd(standIns.banner("Kahve"));
  await visitDashboard(page, makara, "?q=sugar");
  await hydrated(page);
  async function endSessionAndPress(control, wrongFirst = false) {
    await expect(control).toBeEnabled();
    makara.sql("delete from sessions where kind = 'cookie'");
    await control.click();
    await expect(page.getByRole("status")).toContainText("Oturumunuz sona erdi.");
    if (wrongFirst) {
      await page.reload();
      await expect(page.getByRole("status")).toContainText("yazdıklarınızla");
      await sendLogin(page, { ...ADMIN, password: "yanlış" });
      await expect(page.getByRole("alert")).toBeVisible();
    }
    await sendLogin(page);
    await expect(page.getByRole("navigation", { name: "Bölümler", exact: true })).toBeVisible();
  }
  const toldToSendAgain = () => expect(page.getByText("son gönderdiğiniz kaydedilmedi")).toBeVisible();

  await test.step("a selection, a switch and a confirmation", async () => {
    await page.getByRole("checkbox", { name: "Seç: Sugar Rush 1000" }).check();
    await endSessionAndPress(button("Favori Yap"));
    await toldToSendAgain();
    await button("Favori Yap").click();
    await expect(page.getByText("1 oyun favorilere eklendi")).toBeVisible();
    await endSessionAndPress(toggle("Aktif: Kahve"));
    await toldToSendAgain();
    await expect(toggle("Aktif: Kahve")).toBeChecked();
    await link("Sil: Sugar Rush").click();
    await endSessionAndPress(dialog("Oyunu Sil").getByRole("button", { name: "Sil" }));
    await dialog("Oyunu Sil").getByRole("link", { name: "İptal" }).click();
    await expect(page.getByLabel("Oyunlarda ara")).toHaveValue("sugar");
  });

  await test.step("a new game", async () => {
    await link("Oyun Ekle").click();
    const typed = {
      "Oyun Adı": '"Yeni" <b>',
      "Kapak Resmi URL": "/images/a.webp",
      "Iframe URL": standIns.url,
      Açıklama: "Bir\nİki",
    };
    for (const [label, value] of Object.entries(typed)) await field(label).fill(value);
    await toggle("Gizli: ziyaretçilere gösterme").check();
    await endSessionAndPress(button("Oyunu Ekle"), true);
    await toldToSendAgain();
    for (const [label, value] of Object.entries(typed)) await expect(field(label)).toHaveValue(value);
    await button("Oyunu Ekle").click();
    await expect(page.getByText("Oyun eklendi")).toBeVisible();
    expect((await makara.admin("GET", "/api/games")).body.data[0]).toMatchObject({
      description: "Bir\nİki",
      isHidden: true,
    });
  });

  await test.step("an edited ad with a large file, switched off meanwhile", async () => {
    await link("Düzenle: Kahve").click();
    await field("Reklam Adı").fill("Çay");
    const file = await pngFile();
    await field("Resim Yükle").setInputFiles({
      ...file,
      buffer: Buffer.concat([file.buffer, randomBytes(2_000_000)]),
    });
    await makara.admin("PATCH", `/api/ads/${ad._id}/toggle-active`);
    await endSessionAndPress(button("Reklamı Güncelle"));
    await expect(page.getByText("yeniden seçin")).toBeVisible();
    await button("Reklamı Güncelle").click();
    await expect(page.getByText("Reklam güncellendi")).toBeVisible();
    expect((await makara.admin("GET", "/api/ads")).body.data).toMatchObject([
      { name: "Çay", isActive: false, imageUrl: expect.stringContaining("/uploads/") },
    ]);
  });

  await test.step("an import, and a download", async () => {
    await choose(page, "İçe Aktar");
    await field("Dosya").setInputFiles({
      name: "a.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("title\nGreat Rhino"),
    });
    await button("Önizle").click();
    await endSessionAndPress(button("İçe Aktar"));
    await button("İçe Aktar").click();
    await expect(page.getByText("1 oyun eklendi")).toBeVisible();
    const download = page.waitForEvent("download");
    await endSessionAndPress(await menuEntry(page, "CSV İndir"));
    expect((await download).suggestedFilename()).toMatch(/^oyunlar-.*csv$/);
  });
});

async function sendTooLate({ page, makara }, button) {
  makara.sql("delete from sessions");
  await button.click();
  await sendLogin(page);
  await expect(page.getByText("son gönderdiğiniz kaydedilmedi")).toBeVisible();
}

test("what is written after a new sign-in outlasts a reload", async ({ page, makara }) => {
  const { button, field, toggle } = controlsOf(page);
  const hidden = toggle("Gizli: ziyaretçilere gösterme");
  await visitDashboard(page, makara, "/games/new");
  await hydrated(page);
  await field("Oyun Adı").fill("Silinecek");
  await field("Açıklama").fill("Bir");
  await sendTooLate({ page, makara }, button("Oyunu Ekle"));
  await field("Oyun Adı").fill("");
  await field("Açıklama").fill("Bir\nİki");
  await hidden.check();
  await page.reload();
  await hydrated(page);
  await expect(field("Açıklama")).toHaveValue("Bir\nİki");
  await expect(hidden).toBeChecked();
  await expect(field("Oyun Adı")).toHaveValue("");
  await expect(page.getByRole("dialog")).not.toContainText("Kaydedilmiş de olabilirler");
  expect(makara.sql("select * from drafts")).toEqual([]);
});

test("what is typed before the scripts arrive joins what the tab and a draft have", async ({
  page,
  makara,
}) => {
  const { button, field, toggle } = controlsOf(page);
  const hidden = toggle("Gizli: ziyaretçilere gösterme");
  await visitDashboard(page, makara);
  const SCRIPTS = "**/assets/*.js";
  await page.route(SCRIPTS, (route) => route.abort());
  await page.goto("/admin/dashboard/games/new");
  await field("Oyun Adı").fill("Silinecek");
  await field("Açıklama").fill("Bir");
  await sendTooLate({ page, makara }, button("Oyunu Ekle"));

  await page.unroute(SCRIPTS);
  await page.reload();
  await hydrated(page);
  await field("Oyun Adı").fill("");
  await field("Açıklama").fill("Bir\nİki");
  const release = await holdBack(page, SCRIPTS);
  await page.reload({ waitUntil: "commit" });
  await hidden.check();
  release();
  await hydrated(page);
  await expect(field("Açıklama")).toHaveValue("Bir\nİki");
  await expect(field("Oyun Adı")).toHaveValue("");
  await expect(hidden).toBeChecked();
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("a colleague's new password that couldn't be kept is asked for again", async ({ page, makara }) => {
      const { button, field, alert } = controlsOf(page);
      const logIn = async (password) =>
        (await makara.call("POST", "/api/auth/login", { ...EDITOR, password })).status;
      async function save() {
        await field("Mevcut Şifre").fill(PROOF.currentPassword);
        await button("Hesabı Güncelle").click();
      }
      const id = await addAccount(makara);
      await visitDashboard(page, makara);
      async function dropPassword() {
        await page.goto(`/admin/settings/accounts/edit/${id}`);
        if (javaScriptEnabled) await hydrated(page);
        await field("Yeni Şifre").fill("yepyeni-şifre");
        await sendTooLate({ page, makara }, button("Hesabı Güncelle"));
        await save();
        await expect(alert).toContainText("Yazdığınız şifre güvenlik için geri getirilmedi");
      }

      await dropPassword();
      // Having been told, the owner may do without it.
      await save();
      await expect(page.getByText("Değişen bir şey olmadı")).toBeVisible();
      expect(await logIn(EDITOR.password)).toBe(200);

      await dropPassword();
      await field("Yeni Şifre").fill("yepyeni-şifre");
      await save();
      await expect(page.getByText("Hesap güncellendi")).toBeVisible();
      expect(await logIn("yepyeni-şifre")).toBe(200);
    });
  });
}
