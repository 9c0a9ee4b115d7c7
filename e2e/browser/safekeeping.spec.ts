import { readFileSync } from "node:fs";
import { expect, expectAccessible, hydrated, sendLogin, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { choose, controlsOf, visitDashboard } from "../support/panel.js";
import { codeAt } from "../support/second-step.js";

const NOW = "2026-03-09T12:00:00+03:00";

test.use({ settings: { STARTER_GAMES: "0", FAKE_NOW: NOW } });

test("an owner turns the second step on, downloads a backup, and goes back to it with recovery codes", async ({
  page,
  makara,
}) => {
  const { button, link, field } = controlsOf(page);
  async function confirm(label, code) {
    await field("Mevcut Şifre").fill(ADMIN.password);
    await field("Doğrulama Kodu").fill(code);
    await button(label).click();
  }
  async function downloadBy(act) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return download.path();
  }

  await makara.addGame({ title: "Önce" });
  await visitDashboard(page, makara);
  await hydrated(page);
  await choose(page, "Hesabım");
  await link("Aç").click();
  const secret = (await page.locator("dialog code").textContent()).replaceAll(" ", "");
  await makara.setClock(NOW);
  await confirm("Aç", codeAt(secret, NOW));
  const codes = readFileSync(await downloadBy(() => link("Dosya Olarak İndir").click()), "utf8").split("\n");
  await expect(page.getByRole("list", { name: "Kurtarma kodları" }).getByRole("listitem")).toHaveText(codes);
  await expectAccessible(page);
  await button("Kaydettim").click();

  await choose(page, "Ayarlar");
  await link("Yedekler").click();
  await link("Yedeği İndir").click();
  const backup = await downloadBy(() => confirm("İndir", codes[0]));
  makara.sql("update games set title = 'Sonra'");

  await link("Dosyadan Geri Yükle").click();
  await field("Yedek Dosyası").setInputFiles(backup);
  await button("Yükle").click();
  await confirm("Geri Yükle", codes[1]);
  await expect(page.getByText("Yedek geri yüklendi")).toBeVisible();
  expect(makara.sql("select title from games")).toEqual([{ title: "Önce" }]);

  // The backup is from before the second code was spent.
  await sendLogin(page);
  await page.getByLabel("Doğrulama Kodu").fill(codes[1]);
  await button("Giriş Yap").click();
  await expect(page.getByRole("alert")).toContainText("kod");
  await page.getByLabel("Doğrulama Kodu").fill(codes[2]);
  await button("Giriş Yap").click();
  await expect(link("Dashboard")).toBeAttached();
});
