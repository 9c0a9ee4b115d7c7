import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { choose } from "../support/panel.js";

const LIST = [
  "Bu haftanın oyunları",
  "Oyun Adı;Sembol;Açıklama;Not",
  "<b>Şeker</b>;vs1seker;Tatlı;",
  ";vs50aladdin;;",
  "Wolf Gold;;Yeni açıklama;",
  "Bilinmeyen;;;",
].join("\r\n");

test("the operator previews a list, imports it and exports it", async ({ page, makara }) => {
  const dialog = page.getByRole("dialog", { name: "Oyunları İçe Aktar" });
  const games = async () => (await makara.admin("GET", "/api/games")).body.data;
  async function preview(name, content) {
    writeFileSync(join(makara.folder, name), content);
    await dialog.getByLabel("Dosya").setInputFiles(join(makara.folder, name));
    await dialog.getByRole("button", { name: "Önizle" }).click();
  }

  const before = await games();
  await signIn(page);
  await page.goto("/admin/dashboard?q=a");
  await hydrated(page);
  await choose(page, "İçe Aktar");
  await preview("oyunlar.xlsx", "PK\x03\x04");
  await expect(dialog.getByRole("alert")).toContainText("Farklı Kaydet");
  await expectAccessible(page);
  await preview("büyük.csv", Buffer.alloc(20 * 1024 * 1024 + 1, "a"));
  await expect(dialog.getByRole("alert")).toContainText("20 MB'tan büyük olamaz");

  await preview("hafta.csv", LIST);
  await expect(dialog.locator("summary")).toHaveText([
    "1 satır hatalı",
    "2 oyun eklenecek",
    "1 oyun zaten kayıtlı, atlanacak",
  ]);
  await expect(dialog.getByRole("row", { name: /^6 Bilinmeyen Bu ad katalogda yok/ })).toBeVisible();
  await expect(dialog).toContainText("Tanınmayan sütunlar alınmayacak: Not");
  await dialog.getByText("2 oyun eklenecek").click();
  await expect(dialog.getByRole("cell", { name: "<b>Şeker</b>" })).toBeVisible();
  await expectAccessible(page);

  await dialog.getByRole("link", { name: "Kayıtlı Oyunları Güncelle" }).click();
  await dialog.getByText("1 oyun güncellenecek").click();
  await expect(dialog.getByRole("row", { name: "5 Wolf Gold Açıklama" })).toBeVisible();
  await dialog.getByRole("button", { name: "İçe Aktar" }).click();
  expect(await games()).toEqual(before);

  await dialog.getByLabel("Hatalı satırları atlayarak devam et").check();
  await dialog.getByRole("button", { name: "İçe Aktar" }).click();
  await expect(page.getByText("2 oyun eklendi, 1 oyun güncellendi, 1 satır atlandı")).toBeVisible();
  await expect(page).toHaveURL("/admin/dashboard?q=a");
  const after = await games();
  expect(after.slice(0, 2).map(({ title }) => title)).toEqual(["<b>Şeker</b>", "3 Genie Wishes"]);
  expect(after.find(({ title }) => title === "Wolf Gold").description).toBe("Yeni açıklama");

  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "CSV İndir")]);
  expect(download.suggestedFilename()).toMatch(/^oyunlar-\d{4}-\d\d-\d\d\.csv$/);
  await choose(page, "İçe Aktar");
  await preview("oyunlar.csv", readFileSync(await download.path()));
  await expect(dialog.locator("summary")).toHaveText([`${after.length} oyun zaten kayıtlı, atlanacak`]);
  await expect(dialog.getByRole("button", { name: "İçe Aktar" })).toBeHidden();
});
